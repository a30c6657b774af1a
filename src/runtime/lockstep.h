#pragma once

#include <fstream>

#include "cluster/leader.h"
#include "cluster/node.h"
#include "runtime/sitting.h"

// The two ends of a cluster, as a live viewer uses them. Constructors throw InputError, and `log` must
// outlive both. For the frame thread.
namespace earthrise::runtime {

/// A CSV row for each frame, if it has a file.
class FrameLog {
 public:
  explicit FrameLog(const std::filesystem::path& file);
  void add(uint64_t number, RunTime time, uint64_t digest);

 private:
  std::ofstream file_;
};

class Lead {
 public:
  Lead(const Setup& setup, Log& log);

  [[nodiscard]] cluster::Leader& link() { return leader_; }
  /// `footings` are those that its world was stood on.
  void send(const Sitting& sitting, world::Footings::Known footings);

 private:
  world::Smoothing smoothing_;
  cluster::Leader leader_;
  FrameLog frames_;
};

class Follower {
 public:
  Follower(const Setup& setup, Log& log);

  [[nodiscard]] std::shared_ptr<const world::Snapshot> first_world();
  /// The leader's newest frame; absent if none comes for a moment. Throws InputError.
  [[nodiscard]] std::optional<Sitting> next();
  /// Once that is drawn. It returns when it is to be shown.
  void meet() { node_.meet(digest_); }
  [[nodiscard]] bool is_dismissed() const { return node_.is_dismissed(); }

 private:
  Log& log_;
  /// One of these two.
  std::optional<world::World> world_;
  std::optional<Timeline> timeline_;
  cluster::Node node_;
  world::Footings footings_;
  uint64_t digest_ = 0;
  FrameLog frames_;
};

}  // namespace earthrise::runtime

#pragma once

#include "record/recording.h"
#include "world/world.h"

namespace earthrise::record {

/// Brings a world to any time of a recording. The state at a time is the last sound snapshot at or before it,
/// with the commands from there on, so it does not depend on where the world was before. For one thread at a
/// time.
class Replay {
 public:
  /// `world` is fresh from the recording's opening. `log` must outlive this.
  Replay(std::shared_ptr<const Recording> recording, world::World world, Log& log);

  /// It reads from disk, and waits for models. Returns false if `keep_going`, asked now and then, says to
  /// stop.
  bool seek(RunTime time, const std::function<bool()>& keep_going = {});

  [[nodiscard]] world::World& world() { return world_; }

 private:
  void go_to_snapshot_before(RunTime time);
  bool restore(const Mark& mark);
  void apply(const Logged& logged);

  std::shared_ptr<const Recording> recording_;
  world::World world_;
  Log& log_;
  std::string opening_state_;
  /// Without those that were found damaged. The first is the opening.
  std::vector<Mark> marks_;
  /// Of the recording's, which may grow.
  std::ptrdiff_t marks_taken_ = 0;
  /// The number of the snapshot that the world came from, and the last command that it has had.
  int64_t base_ = -1;
  Mark reached_;
  /// Commands that have been read, from `next_` on.
  std::vector<Logged> ahead_;
  size_t next_ = 0;
};

}  // namespace earthrise::record

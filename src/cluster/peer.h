#pragma once

#include <optional>

#include "cluster/status.h"
#include "core/clock.h"

namespace earthrise::cluster {

/// What a leader knows of one node: whether to feed it, and whether to wait for it. It has no socket or
/// clock.
class Peer {
 public:
  using Time = WallClock::time_point;

  Peer(NodeStatus status, RunTime deadline, Time now)
      : status_(std::move(status)), deadline_(deadline), heard_(now) {}

  /// Any word from it, with the last frame that it had taken then.
  void hear(uint64_t frame, bool wants_world, Time now);
  /// After `hear`, if that says it has drawn the frame.
  void take_ready(double milliseconds, bool agrees, Time now);

  [[nodiscard]] bool is_fed() const { return is_fed_; }
  /// Its next frame must be a fresh one.
  [[nodiscard]] bool wants_world() const {
    return wants_world_ && status_.state != NodeStatus::State::refused;
  }
  /// One that falls too far behind is fed no more, until it is heard again.
  void note_sent(uint64_t frame, size_t bytes, bool is_fresh, Time now);
  void lose();

  /// Until when to wait for it to draw the last frame; absent if there is no need.
  [[nodiscard]] std::optional<Time> awaited_until() const;
  /// When the frame is swapped.
  void end_frame(Time now);

  [[nodiscard]] NodeStatus status(Time now) const;
  [[nodiscard]] Time heard() const { return heard_; }

 private:
  NodeStatus status_;
  RunTime deadline_;
  Time heard_;
  bool is_fed_ = false;
  bool wants_world_ = true;
  /// Frames' numbers.
  uint64_t fresh_ = 0;
  uint64_t sent_ = 0;
  uint64_t taken_ = 0;
  uint64_t drawn_ = 0;
  size_t bytes_behind_ = 0;
  /// For the frame that was last sent.
  std::optional<Time> due_;
  std::optional<Time> last_miss_;
  /// It is not waited for again before this.
  Time rests_until_{};
  std::optional<Time> disagrees_since_;
};

}  // namespace earthrise::cluster

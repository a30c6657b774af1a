#pragma once

#include "core/work_queue.h"
#include "runtime/timeline.h"
#include "ui/timeline.h"

namespace earthrise::runtime {

/// Plays a recording, a track or a take by the wall clock. A thread of its own seeks and reads; the rest is
/// for the frame thread.
class Player {
 public:
  /// Throws InputError. `log` must outlive this.
  Player(const Setup& setup, Log& log);
  ~Player() { gives_up_ = true; }

  /// Plays on for `dt` seconds. If that moment takes more than a frame or so to find, the last one stays.
  void advance(double dt);
  /// Waits for the playhead's own moment, while `keep_going` says to.
  void catch_up(const std::function<bool()>& keep_going);
  void obey(const ui::PlayheadChange& change);
  /// Lays the user's own time of day over the world's.
  void obey(const command::Time& time);

  [[nodiscard]] const Moment& moment() const { return shown_; }
  [[nodiscard]] ui::Playhead playhead() const;
  [[nodiscard]] bool has_played_out() const { return has_played_out_; }

 private:
  /// Returns whether the moment is the playhead's.
  bool fetch(RunTime patience);
  void collect(RunTime patience);

  /// Returns whether it is still growing.
  bool follow_take();

  std::shared_ptr<Take> take_;
  /// The take's, now and when the timeline was last asked.
  uint64_t revision_ = 0;
  uint64_t asked_revision_ = 0;
  /// The playhead keeps to the take's head.
  bool is_at_head_;
  Timeline timeline_;
  RunTime length_;
  RunTime time_;
  double speed_;
  bool is_paused_;
  bool has_played_out_ = false;
  /// The user holds the playhead in this frame.
  bool is_held_ = false;
  Moment shown_;
  /// Until the timeline has been given it.
  std::optional<world::Calendar> new_calendar_;
  std::future<std::optional<Moment>> coming_;
  WallClock::time_point asked_;
  RunTime asked_for_{0};
  std::atomic<bool> gives_up_ = false;
  WorkQueue worker_{1};
};

}  // namespace earthrise::runtime

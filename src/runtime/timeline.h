#pragma once

#include "record/replay.h"
#include "runtime/first_view.h"
#include "runtime/stagehand.h"

namespace earthrise::runtime {

/// All that a picture shows.
struct Moment {
  RunTime time{0};
  std::shared_ptr<const world::Snapshot> world;
  /// The world's time, or else a well-lit hour.
  Utc utc;
  Shot shot;
  /// Of a take: the revision of which it shows all; otherwise 0.
  uint64_t revision = 0;
};

/// A setup's recording, track or plain scene, at any time. A moment never depends on those asked for before
/// it. It reads from disk, and is for one thread at a time.
class Timeline {
 public:
  /// Opens the world; `hurried` is as for `first_view`. Throws InputError. `log` must outlive this.
  Timeline(const Setup& setup, bool hurried, Log& log);

  /// Absent if `keep_going`, asked now and then, says to stop.
  [[nodiscard]] std::optional<Moment> at(RunTime time, const std::function<bool()>& keep_going = {});
  /// In place of the world's own.
  void set_calendar(const world::Calendar& calendar) { calendar_ = calendar; }

 private:
  /// A track's world, taken along it step by step for the marks that its entities leave.
  struct Walk {
    int steps = 0;
    std::string state;
    std::vector<world::Entity> entities;
  };

  [[nodiscard]] bool walk_to(Walk& walk, RunTime time, const std::function<bool()>& keep_going);
  /// Leaves the world as its scripts and terrain warning have it then.
  [[nodiscard]] bool rehearse_to(RunTime time, const std::function<bool()>& keep_going);
  void move_hosts(world::World& world, RunTime time) const;
  void choose_hour();
  [[nodiscard]] std::shared_ptr<const world::Snapshot> state_at(RunTime time,
                                                                const std::function<bool()>& keep_going);
  [[nodiscard]] std::shared_ptr<const world::Snapshot> retouched(
      std::shared_ptr<const world::Snapshot> state) const;

  Setup setup_;
  Log& log_;
  Director director_;
  /// One of these two.
  std::optional<record::Replay> replay_;
  std::optional<world::World> world_;
  /// Of a track's world.
  std::string opening_state_;
  /// Absent if none leaves any.
  std::optional<Walk> walk_;
  /// With a world of its own. Both are absent if it needs none.
  std::optional<Rehearsal> rehearsal_;
  std::optional<world::World> rehearsed_;
  std::optional<world::Calendar> calendar_;
  /// For a world with no time.
  std::optional<Utc> hour_;
  /// That of a recording's end, so that a view of its things stands still.
  std::optional<model::Box> extent_;
  /// What a take was last known to hold.
  uint64_t revision_ = 0;
  RunTime read_length_{0};
};

/// Absent for a plain scene, which has no end.
[[nodiscard]] std::optional<RunTime> length_of(const Setup& setup);

}  // namespace earthrise::runtime

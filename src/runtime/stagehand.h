#pragma once

#include "instruments/terrain_warning.h"
#include "runtime/setup.h"
#include "script/script.h"

namespace earthrise::runtime {

/// Gives an action a world and its run time, while nothing else can use them.
using WithWorld = std::function<void(const std::function<void(world::World&, RunTime)>&)>;

/// What works on a world beside its hosts, and only through commands: scripts, and the terrain warning. It
/// reads from disk, and is for one thread at a time but for `hear`.
class Stagehand {
 public:
  static constexpr std::chrono::milliseconds between_looks{200};

  /// With `reloads`, a script starts again whenever it is saved. `log` must outlive this.
  Stagehand(const command::Settings& settings, bool reloads, Log& log);

  /// For the scripts' next frame.
  void hear(const world::Happening& happening);
  /// Scripts run only for a frame. Returns the alerts that it has raised or cleared.
  std::vector<world::Happening> work(const WithWorld& with_world, bool has_frame = true);

  [[nodiscard]] bool has_scripts() const { return !scripts_.empty(); }

 private:
  [[nodiscard]] std::optional<world::Happening> watch_terrain(const script::Host& host);

  bool reloads_;
  Log& log_;
  std::vector<script::Script> scripts_;
  query::Rays rays_;
  std::optional<RunTime> watched_;
  std::mutex mutex_;
  std::vector<world::Happening> heard_;
};

/// Takes a world that has no wall clock through a Stagehand's frames. They lie at fixed steps, so the world
/// at a time does not depend on where it stopped before.
class Rehearsal {
 public:
  static constexpr RunTime step = std::chrono::nanoseconds(1'000'000'000 / 60);

  Rehearsal(const command::Settings& settings, Log& log) : hand_(settings, false, log) {}

  /// `pose` moves the world's hosts to a time, and may be empty. Returns false if `keep_going` has stopped
  /// it.
  bool go_to(world::World& world, RunTime time, const std::function<void(RunTime)>& pose = {},
             const std::function<bool()>& keep_going = {});
  /// Whether it has to start again to get there.
  [[nodiscard]] bool is_past(RunTime time) const { return next_ - step > time; }

 private:
  Stagehand hand_;
  RunTime next_{0};
};

/// Whether a Stagehand would do anything to it, or its scopes have a past.
[[nodiscard]] bool needs_rehearsal(const command::Settings& settings, const world::Snapshot& world);

}  // namespace earthrise::runtime

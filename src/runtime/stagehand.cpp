#include "runtime/stagehand.h"

#include "world/advance.h"
#include "world/signals.h"

namespace earthrise::runtime {

Stagehand::Stagehand(const command::Settings& settings, bool reloads, Log& log)
    : reloads_(reloads), log_(log), rays_(log, size_t{96} << 20) {
  for (const command::Script& words : settings.script()) scripts_.emplace_back(words, log);
}

void Stagehand::hear(const world::Happening& happening) {
  constexpr size_t most_waiting = 1024;
  const std::scoped_lock lock(mutex_);
  if (has_scripts() && heard_.size() < most_waiting) heard_.push_back(happening);
}

std::vector<world::Happening> Stagehand::work(const WithWorld& with_world, bool has_frame) {
  script::Host host;
  bool must_watch = false;
  with_world([&](const world::World& world, RunTime now) {
    host.now = now;
    const bool is_on = fittings_of(world.state()).terrain_warning != nullptr;
    must_watch = is_on ? !watched_ || now - *watched_ >= between_looks : watched_.has_value();
  });
  std::optional<query::Scene> seen;
  host.apply = [&](const command::Command& command) {
    seen.reset();
    with_world([&](world::World& world, RunTime now) { world.apply(command, now); });
  };
  host.look = [&] {
    std::shared_ptr<const world::Snapshot> snapshot;
    if (!seen) with_world([&](world::World& world, RunTime) { snapshot = world.snapshot(); });
    return seen ? *seen : seen.emplace(rays_, world::advanced_to(snapshot, host.now, log_), host.now);
  };

  std::vector<world::Happening> alerts;
  if (const auto alert = must_watch ? watch_terrain(host) : std::nullopt) hear(alerts.emplace_back(*alert));
  if (!has_frame) return alerts;
  std::unique_lock lock(mutex_);
  const std::vector<world::Happening> heard = std::exchange(heard_, {});
  lock.unlock();
  for (script::Script& script : scripts_) script.run_frame(host, heard, reloads_);
  return alerts;
}

std::optional<world::Happening> Stagehand::watch_terrain(const script::Host& host) {
  const query::Scene scene = host.look();
  const auto& words = fittings_of(scene.world()).terrain_warning;
  const world::Entity* entity = words ? carrier_named(scene.world(), words->entity()) : nullptr;
  watched_ = words ? std::optional(host.now) : std::nullopt;
  const instruments::TerrainAhead ahead = entity != nullptr ? instruments::look_ahead(scene, *entity, *words)
                                                            : instruments::TerrainAhead{.clearance = NAN};
  const auto level = static_cast<int>(ahead.alert);
  const std::optional<double> level_before = reading_of(scene.world(), "terrain-alert", host.now);
  world::Deeds deeds;
  if (level_before != level) deeds.set("terrain-alert", level);
  const double clearance = std::round(10 * ahead.clearance) / 10;
  if (const auto before = reading_of(scene.world(), "terrain-clearance", host.now);
      entity != nullptr ? before != clearance : before.has_value())
    deeds.set("terrain-clearance", entity != nullptr ? clearance : 0).set_remove(entity == nullptr);
  for (const command::Command& command : deeds.commands) host.apply(command);
  if (level_before.value_or(0) == level) return {};
  return world::Happening{world::Happening::alert, std::array{"clear", "caution", "warning"}.at(level)};
}

bool Rehearsal::go_to(world::World& world, RunTime time, const std::function<void(RunTime)>& pose,
                      const std::function<bool()>& keep_going) {
  // With no script, all that lies further back has no effect.
  if (!hand_.has_scripts()) {
    RunTime memory = std::chrono::seconds(1);
    for (size_t n = 0; world.state().signals && n < world.state().signals->plots.size(); ++n)
      memory =
          std::max(memory, from_seconds(world.state().signals->plots[n]->stride * (world::Plot::length + 1)));
    next_ = std::max(next_, (time - memory) / (60 * step) * (60 * step));
  }
  for (; next_ <= time; next_ += step) {
    if (keep_going && !keep_going()) return false;
    if (pose) pose(next_);
    hand_.work([&](const auto& action) { action(world, next_); });
    world.wait_for_models();
  }
  return true;
}

bool needs_rehearsal(const command::Settings& settings, const world::Snapshot& world) {
  return !settings.script().empty() || fittings_of(world).terrain_warning ||
         (world.signals && !world.signals->plots.empty());
}

}  // namespace earthrise::runtime

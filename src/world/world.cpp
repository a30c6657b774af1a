#include "world/world.h"

#include <algorithm>

#include "command/poses.h"
#include "command/schema.pb.h"
#include "core/error.h"
#include "model/load.h"
#include "world/datum.h"
#include "world/spacecraft.h"
#include "world/terrain_sources.h"

namespace earthrise::world {
namespace {

constexpr const char* default_model = "airliner";

void switch_circuits(model::Circuits& circuits, const command::Entity& change) {
  if (change.has_navigation_lights()) circuits.navigation = change.navigation_lights();
  if (change.has_beacon_lights()) circuits.beacon = change.beacon_lights();
  if (change.has_strobe_lights()) circuits.strobe = change.strobe_lights();
  if (change.has_landing_lights()) circuits.landing = change.landing_lights();
}

/// The message, after the place of the last command that `matches`.
template <class Predicate>
InputError error_at(std::span<const command::Command> commands, Predicate matches,
                    const std::string& message) {
  const auto found = std::find_if(commands.rbegin(), commands.rend(), matches);
  if (found == commands.rend() || found->named_at().empty()) return InputError("{}", message);
  return InputError("{}: {}", found->named_at(), message);
}

/// Places the spacecraft, and refuses a first time at which the kernels lack them or the sky.
void start_ephemeris(Snapshot& world, std::span<const command::Command> commands) {
  const BodyKind body = world.ground->planet().body().kind;
  const std::optional<Utc> utc = world.utc_at({});
  const auto sets_time = [](const command::Command& command) { return command.time().has_utc(); };
  for (Entity& entity : world.entities) {
    if (entity.spice.empty()) continue;
    if (!utc) {
      throw error_at(
          commands, [&](const command::Command& command) { return command.entity().spice() == entity.spice; },
          fmt::format("\"{}\" follows a kernel, so the scene needs <time utc=\"...\"/>. Choose from {}.",
                      entity.name, world.ephemeris->coverage_of(entity.spice, body)));
    }
    if (const auto placed = place_spacecraft(entity, world, *utc); !placed)
      throw error_at(commands, sets_time, placed.error());
  }
  try {
    if (utc) std::ignore = world.ephemeris->at(body, *utc);
  } catch (const InputError& error) {
    throw error_at(commands, sets_time, error.what());
  }
}

}  // namespace

World::World(std::span<const command::Command> commands, const terrain::GroundOptions& options, Log& log)
    : log_(&log) {
  state_.ground = std::make_shared<const terrain::Ground>(terrain_sources(commands), options, log);
  state_.ephemeris = std::make_shared<const sky::Ephemeris>(kernels_of(commands));
  for (const command::Command& command : commands) {
    if (command.terrain().has_city_lights()) state_.environment.city_lights = command.terrain().city_lights();
    if (!command.has_terrain() && !command.has_spice()) apply(command, RunTime(0));
  }
  state_.ephemeris->warn_of_gaps(state_.ground->planet().body().kind, log);
  if (state_.environment.visibility && state_.ground->planet().body().kind == BodyKind::moon)
    log.warn("the Moon has no air, so visibility has no effect.");
  start_ephemeris(state_, commands);
  for (const Entity& entity : state_.entities) {
    if (entity.placed || entity.index >= 0) continue;
    log.warn(
        fmt::format("nothing places \"{}\". Give it pos, or an index for the host to move.", entity.name));
  }
}

size_t World::apply(const command::Command& command, RunTime now) {
  now_ = std::max(now_, now);
  if (command.has_poses()) return move_entities(command.poses());
  try {
    if (command.has_terrain())
      throw InputError("the terrain cannot change during a run. Name it in the scene.");
    if (command.has_spice()) throw InputError("kernels cannot change during a run. Name them in the scene.");
    if (command.has_time()) set_time(command.time());
    if (command.has_weather()) state_.environment.apply(command.weather());
    if (command.has_exposure()) state_.environment.apply(command.exposure());
    if (command.has_skybox()) state_.environment.apply(command.skybox());
    if (command.has_entity()) update_entity(command.entity());
    if (command.has_light()) fixed_lights_.apply(command.light(), state_.ground.get());
  } catch (const InputError& error) {
    if (command.named_at().empty()) throw;
    throw InputError("{}: {}", command.named_at(), error.what());
  }
  published_.reset();
  return 0;
}

std::shared_ptr<const Snapshot> World::snapshot() {
  if (!published_) {
    state_.lights = fixed_lights_.groups();
    published_ = std::make_shared<const Snapshot>(state_);
  }
  return published_;
}

void World::set_time(const command::Time& time) {
  Calendar& calendar = state_.calendar;
  calendar = {now_, time.has_utc() ? Utc{time.utc().seconds()} : calendar.utc_at(now_),
              time.has_rate() ? time.rate() : calendar.rate};
}

void World::update_entity(const command::Entity& change) {
  const auto named = id_of_name_.find(change.name());
  const bool is_new = named == id_of_name_.end();
  const auto id = is_new ? static_cast<uint32_t>(state_.entities.size()) : named->second;
  Entity entity = is_new ? Entity{id, first_entity_label + id, change.name()} : state_.entities[id];
  Placement placement = is_new ? Placement() : placements_[id];

  if (entity.name.empty()) entity.name = fmt::format("entity-{}", entity.label);
  if (change.has_index()) entity.index = std::max(change.index(), -1);
  if (change.has_main()) entity.main = change.main();
  if (change.has_eye()) entity.eye = {change.eye().x(), change.eye().y(), change.eye().z()};
  if (change.has_spice()) entity.spice = change.spice();
  if (change.has_shading()) entity.shading = static_cast<model::Shading>(change.shading());
  switch_circuits(entity.circuits, change);
  refuse_conflicts(entity);
  if (!entity.spice.empty()) {
    if (entity.index >= 0 || change.has_pos()) {
      throw InputError("\"{}\" follows a kernel, so nothing else can place it. Remove its {}.", entity.name,
                       entity.index >= 0 ? "index" : "pos or xyz");
    }
    std::ignore = state_.ephemeris->coverage_of(entity.spice, state_.ground->planet().body().kind);
  }
  if (is_new || change.has_model()) {
    const SharedModel& shared = shared_model(change.has_model() ? change.model() : default_model);
    entity.model = shared.model;
    entity.radius = shared.radius;
  }

  if (change.has_datum()) placement.datum = to_datum(change.datum());
  if (change.has_rot())
    placement.attitude = {change.rot().heading(), change.rot().pitch(), change.rot().roll()};
  if (change.has_pos()) {
    placement.where = {change.pos().lat(), change.pos().lon()};
    placement.height = change.pos().height();
    placement.velocity = {};
    entity.velocity = glm::dvec3(0);
    entity.placed = true;
  }
  entity.attitude_in_flight = placement.attitude;
  if (entity.placed && entity.spice.empty()) entity.pose = pose_of(placement);

  // The last step that may throw.
  if (change.light_size() > 0) {
    LightRig rig = entity_lights_[id];
    for (const command::Light& light : change.light()) rig.apply(light, nullptr);
    entity.lights = rig.groups();
    entity_lights_[id] = std::move(rig);
  }

  if (is_new) {
    state_.entities.emplace_back();
    placements_.emplace_back();
    if (!change.name().empty()) id_of_name_[change.name()] = id;
  }
  id_of_index_.erase(state_.entities[id].index);
  if (entity.index >= 0) id_of_index_[entity.index] = id;
  state_.entities[id] = std::move(entity);
  placements_[id] = placement;
}

size_t World::move_entities(const command::PoseBatch& batch) {
  const Datum datum = batch.datum() == command::DATUM_ELLIPSOID ? Datum::ellipsoid : Datum::sea_level;
  size_t unknown = 0;
  for (int row = 0, rows = command::pose_count(batch); row < rows; ++row) {
    const command::HostPose given = command::pose_at(batch, row);
    const auto found = id_of_index_.find(given.index);
    if (found == id_of_index_.end()) ++unknown;
    if (found == id_of_index_.end() || !command::is_valid(given)) continue;

    Placement& placement = placements_[found->second];
    placement = {{given.lat, given.lon},
                 given.height,
                 datum,
                 {given.heading, given.pitch, given.roll},
                 placement.velocity};
    Entity& entity = state_.entities[found->second];
    entity.pose = pose_of(placement);
    entity.velocity = placement.velocity.update(entity.pose.position, given.time, now_);
    entity.placed = true;
    published_.reset();
  }
  return unknown;
}

void World::refuse_conflicts(const Entity& entity) const {
  if (const auto owner = id_of_index_.find(entity.index);
      owner != id_of_index_.end() && owner->second != entity.id) {
    throw InputError("\"{}\" has index {}, and so has \"{}\". Give each its own index.", entity.name,
                     entity.index, state_.entities[owner->second].name);
  }
  if (const Entity* main = entity.main ? state_.main_entity() : nullptr;
      main != nullptr && main->id != entity.id) {
    throw InputError("both \"{}\" and \"{}\" are main. Give one of them main=\"false\".", main->name,
                     entity.name);
  }
}

const World::SharedModel& World::shared_model(const std::string& name) {
  if (const auto found = models_.find(name); found != models_.end()) return found->second;
  auto loaded = std::make_shared<const model::Model>(model::load_model(name));
  for (const std::string& warning : loaded->warnings) log_->warn(fmt::format("{}: {}", name, warning));
  return models_[name] = {loaded, model::radius_of(*loaded)};
}

Pose World::pose_of(const Placement& placement) const {
  const terrain::Ground& ground = *state_.ground;
  const double height = ground.ellipsoid_height(placement.where, placement.height, placement.datum);
  return make_pose(ground.planet().body(), {placement.where, height}, placement.attitude);
}

}  // namespace earthrise::world

#include "world/world.h"

#include <algorithm>

#include "command/schema.pb.h"
#include "core/error.h"
#include "core/text.h"
#include "features/airfields.h"
#include "terrain/land/land_use.h"
#include "terrain/surface/layers.h"
#include "world/articulate.h"
#include "world/fittings.h"
#include "world/signals.h"
#include "world/spacecraft.h"
#include "world/views.h"

namespace earthrise::world {
namespace {

template <class Action>
void naming_errors_by(const command::Command& command, const Action& action) {
  try {
    action();
  } catch (const InputError& error) {
    if (command.named_at().empty()) throw;
    throw InputError("{}: {}", command.named_at(), error.what());
  }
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
    : log_(&log), models_(std::make_shared<ModelLibrary>(log)) {
  open_terrains(commands, options);
  state_.has_planet = names_a_planet(commands);
  if (!state_.has_planet) set_frame({});
  open_airfields();
  state_.ephemeris = std::make_shared<const sky::Ephemeris>(kernels_of(commands));
  for (const command::Command& command : commands) {
    if (command.terrain().has_city_lights()) state_.environment.city_lights = command.terrain().city_lights();
    if (!command.has_terrain() && !command.has_spice() && !command.has_entity() && !command.has_camera())
      apply(command, RunTime(0));
  }
  open_entities(commands);
  leave_marks();
  for (const command::Command& command : commands) {
    if (!command.has_camera()) continue;
    apply(command, RunTime(0));
    const command::Camera& camera = command.camera();
    if (!camera.path().empty() && route_named(state_, camera.path()) == nullptr)
      log.warn(fmt::format("no path is named {} yet, so its camera stands still.", quote(camera.path())));
    if (camera.has_fx() && camera.has_parent() && named(camera.parent()) == nullptr) {
      log.warn(fmt::format("no entity is named \"{}\" yet, so its camera stands at the local frame's origin.",
                           camera.parent()));
    }
  }
  state_.ephemeris->warn_of_gaps(state_.ground->planet().body().kind, log);
  if (state_.has_planet && state_.environment.visibility &&
      state_.ground->planet().body().kind == BodyKind::moon)
    log.warn("the Moon has no air, so visibility has no effect.");
  start_ephemeris(state_, commands);
  for (const Entity& entity : state_.entities) {
    if (!entity.path.empty() && route_named(state_, entity.path) == nullptr)
      log.warn(
          fmt::format("no path is named {} yet, so \"{}\" does not move.", quote(entity.path), entity.name));
    // DIS hosts find theirs by name.
    if (entity.placed || entity.is_removed || entity.index >= 0 || entity.mount || !entity.path.empty() ||
        entity.name.starts_with("dis-"))
      continue;
    log.warn(
        fmt::format("nothing places \"{}\". Give it pos, or an index for the host to move.", entity.name));
  }
}

size_t World::apply(const command::Command& command, RunTime now) {
  now_ = std::max(now_, now);
  if (auto plotted = with_plots_until(state_, now_); plotted != state_.signals) {
    state_.signals = std::move(plotted);
    published_.reset();
  }
  const size_t unknown = obey(command);
  extend_trails();
  leave_marks();
  if (journal_) journal_(*this, command, now_);
  return unknown;
}

void World::part_from_copies() { models_ = std::make_shared<ModelLibrary>(*models_, *log_); }

size_t World::obey(const command::Command& command) {
  if (command.has_poses()) return move_entities(command.poses());
  if (command.has_channels()) return set_channels(command.channels());
  if (command.has_things()) return set_things(command.things());
  naming_errors_by(command, [&] {
    if (command.has_terrain())
      throw InputError("no terrain can be added during a run. Name it in the scene.");
    if (command.has_spice()) throw InputError("kernels cannot change during a run. Name them in the scene.");
    if (command.has_use_terrain()) use_terrain(command.use_terrain().name());
    if (command.has_view()) state_.views = views_after(state_.views.get(), command.view(), false);
    if (command.has_view_group()) state_.views = views_after(state_.views.get(), command.view_group(), true);
    if (command.has_frame()) set_frame(command.frame());
    if (command.has_camera()) set_camera(command.camera());
    set_fittings(command);
    if (command.has_time()) set_time(command.time());
    if (command.has_weather()) warn_of_skipped(state_.environment.apply(command.weather(), now_), *log_);
    if (command.has_exposure()) state_.environment.apply(command.exposure());
    if (command.has_skybox()) state_.environment.apply(command.skybox());
    if (command.has_entity()) update_entity(command.entity());
    if (command.has_light()) fixed_lights_.apply(command.light(), state_.ground.get());
  });
  published_.reset();
  return 0;
}

std::shared_ptr<const Snapshot> World::snapshot() {
  take_arrived_models();
  form_things();
  if (!published_) {
    auto copy = std::make_shared<Snapshot>(state_);
    copy->lights = fixed_lights_.groups();
    place_children(copy->entities, now_);
    published_ = std::move(copy);
  }
  return published_;
}

const Entity* World::with_index(int index) const {
  const auto found = id_of_index_.find(index);
  return found != id_of_index_.end() ? &state_.entities[found->second] : nullptr;
}

const Entity* World::named(const std::string& name) const {
  const auto found = id_of_name_.find(name);
  return found != id_of_name_.end() ? &state_.entities[found->second] : nullptr;
}

const command::Light* World::light_named(const std::string& name, const Entity* carrier) const {
  if (carrier != nullptr && !entity_lights_.contains(carrier->id)) return nullptr;
  return (carrier != nullptr ? entity_lights_.at(carrier->id) : fixed_lights_).named(name);
}

void World::open_terrains(std::span<const command::Command> commands, const terrain::GroundOptions& options) {
  state_.terrains = terrain_names(commands);
  if (state_.terrains.empty()) terrains_.push_back(open_terrain(commands, options, *log_));
  for (const TerrainName& each : state_.terrains) {
    terrains_.push_back(open_terrain(commands, options, *log_, each.name));
    if (terrains_.back().ground->planet().body().kind == terrains_.front().ground->planet().body().kind)
      continue;
    throw InputError("the terrains \"{}\" and \"{}\" are on different bodies. Give each a scene of its own.",
                     state_.terrains.front().name, each.name);
  }
  state_.ground = terrains_.front().ground;
  state_.databases = terrains_.front().databases;
  state_.drape = terrains_.front().drape;
  state_.fixtures = terrains_.front().fixtures;
}

/// The weather is that of the first, unless it says otherwise.
void World::open_airfields() {
  const terrain::LandUse* land = state_.ground->layers().land_use();
  if (land == nullptr || land->runways().empty()) return;
  std::set<std::string> names;
  for (const terrain::Runway& runway : land->runways()) {
    for (command::Light& light : features::lights_of(runway)) {
      while (!names.insert(light.name()).second) light.mutable_name()->push_back('+');
      fixed_lights_.apply(light, state_.ground.get());
    }
  }
  command::Weather weather;
  weather.set_elevation(land->runways().front().height_at(0));
  state_.environment.apply(weather, now_);
}

/// What stood on the last ground stands on this one.
void World::use_terrain(const std::string& name) {
  std::vector<std::string> names(state_.terrains.size());
  std::ranges::transform(state_.terrains, names.begin(), &TerrainName::name);
  const size_t wanted = std::ranges::find(names, name) - names.begin();
  if (wanted == names.size()) {
    throw InputError("no terrain is named {}. {}", quote(name),
                     names.empty() ? "Give the scene's <terrain> a name." : did_you_mean(name, names));
  }
  if (wanted == state_.terrain) return;
  fixed_lights_ = LightRig().remade(fixed_lights_.words(), terrains_[wanted].ground.get());
  state_.terrain = wanted;
  const auto last = std::exchange(state_.ground, terrains_[wanted].ground);
  state_.databases = terrains_[wanted].databases;
  state_.drape = terrains_[wanted].drape;
  state_.fixtures = terrains_[wanted].fixtures;
  for (Entity& entity : state_.entities) {
    const Placement& placement = placements_[entity.id];
    if (!entity.placed || entity.mount || entity.clamp != Clamp::none || placement.datum != Datum::ground)
      continue;
    if (!entity.course) {
      entity.pose = pose_of(placement);
      continue;
    }
    const Body& body = state_.ground->planet().body();
    entity.pose = reckoned_at(*entity.course, now_, &body).pose;
    const LatLon where = to_geodetic(body, entity.pose.position).where;
    entity.pose.position += up_at(where) * (state_.ground->at(where).height - last->at(where).height);
    entity.course =
        std::make_shared<const Course>(course_through(entity.course.get(), {now_, entity.pose}, 0, &body));
  }
}

/// All the models start to load before the first is waited for, and all entities exist before any is mounted.
void World::open_entities(std::span<const command::Command> commands) {
  std::vector<std::pair<const command::Command*, uint32_t>> entities;
  for (const command::Command& command : commands) {
    if (!command.has_entity() || command.entity().remove()) continue;
    entities.emplace_back(&command, 0);
    if (!command.entity().has_model()) continue;
    naming_errors_by(command, [&] { std::ignore = models_->request(ModelChoice().after(command.entity())); });
  }
  for (auto& entry : entities)
    naming_errors_by(*entry.first, [&] { entry.second = update_entity(entry.first->entity()).value_or(0); });
  is_opening_ = false;
  for (const auto& entry : entities) {
    naming_errors_by(*entry.first, [&] {
      Entity& child = state_.entities[entry.second];
      const Entity before = child;
      const command::Entity& given = entry.first->entity();
      const command::Entity change = without_local_words(given, &child).value_or(given);
      mount(child, outfits_[entry.second].mount, change);
      note_mount(child.id, before.mount, child.mount);
      if (child.mount) steer(child, before, change);
    });
    const Entity& entity = state_.entities[entry.second];
    const std::vector<std::string> idle = idle_channels(entity);
    if (idle.empty() || entry.first->named_at().empty() || outfits_[entity.id].loaded.get().is_placeholder)
      continue;
    log_->warn(fmt::format("{}: no part of \"{}\" follows {}. Name one with <rig>.", entry.first->named_at(),
                           entity.name, join(idle, "or")));
  }
}

void World::set_time(const command::Time& time) {
  if (!(std::abs(time.utc().seconds()) < 1e12 && std::abs(time.rate()) <= 1e6))
    throw InputError("that time, or its rate, is impossible. Check the host's values.");
  Calendar& calendar = state_.calendar;
  calendar = {now_, time.has_utc() ? Utc{time.utc().seconds()} : calendar.utc_at(now_),
              time.has_rate() ? time.rate() : calendar.rate};
}

size_t World::set_channels(const command::ChannelBatch& batch) {
  size_t unknown = 0;
  for (int row = 0; row < std::min({batch.index_size(), batch.channel_size(), batch.value_size()}); ++row) {
    const auto found = id_of_index_.find(batch.index(row));
    if (found == id_of_index_.end()) ++unknown;
    if (found == id_of_index_.end() || !command::Channel_IsValid(batch.channel(row))) continue;
    Entity& entity = state_.entities[found->second];
    const bool was_still = entity.articulation.channels == Articulation().channels;
    set_channel(entity, static_cast<model::Channel>(batch.channel(row)), batch.value(row), now_);
    if (was_still && !entity.thing && !awaited_.contains(entity.id)) {
      const LoadedModel& loaded = outfits_[entity.id].loaded.get();
      entity.radius = bounding_radius(entity, loaded.radius, loaded.reach);
    }
    published_.reset();
  }
  return unknown;
}

}  // namespace earthrise::world

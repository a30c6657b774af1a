// What an Entity command does to the World.
#include <algorithm>

#include "command/schema.pb.h"
#include "core/error.h"
#include "world/articulate.h"
#include "world/fittings.h"
#include "world/local_frame.h"
#include "world/world.h"

namespace earthrise::world {
namespace {

bool has_arrived(const std::shared_future<LoadedModel>& loaded) {
  return loaded.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

/// What was said of the last model's controls goes with it. The channels stay.
void wear(Entity& entity, const LoadedModel& loaded) {
  entity.model = loaded.model;
  entity.articulation.rig.reset();
  entity.articulation.drives.reset();
  entity.articulation.hidden.reset();
}

void take_plain_words(Entity& entity, const command::Entity& change) {
  if (entity.name.empty()) entity.name = fmt::format("entity-{}", entity.label);
  if (change.has_index()) entity.index = std::max(change.index(), -1);
  if (change.has_hidden()) entity.hidden = change.hidden();
  if (change.has_main()) entity.main = change.main();
  if (change.has_eye()) entity.eye = {change.eye().x(), change.eye().y(), change.eye().z()};
  if (change.has_spice()) entity.spice = change.spice();
  if (change.has_bake()) entity.is_baked = change.bake();
  if (change.has_shading()) entity.shading = static_cast<model::Shading>(change.shading());
  if (change.has_pos() || change.has_cartesian() || !change.parent().empty()) entity.path.clear();
  if (change.has_path()) entity.path = change.path();
  if (change.has_lead()) entity.lead = change.lead();
  if (!entity.path.empty() &&
      (!entity.spice.empty() || (change.has_parent() ? !change.parent().empty() : entity.mount.has_value())))
    throw InputError("\"{}\" has a parent or a kernel, so it cannot follow a path. Keep one of them.",
                     entity.name);
  entity.attire = attire_after(entity.attire, change);
}

}  // namespace

std::optional<uint32_t> World::update_entity(const command::Entity& given) {
  const Entity* known = named(given.name());
  const std::optional<command::Entity> plain = without_local_words(given, known);
  const command::Entity& change = plain ? *plain : given;
  if (change.remove()) {
    if (known != nullptr) remove_entity(known->id);
    return {};
  }
  const bool is_new = known == nullptr;
  const auto id = static_cast<uint32_t>(
      !is_new ? known->id : (vacant_.empty() ? state_.entities.size() : *vacant_.begin()));
  if (id >= most_entities)
    throw InputError("there are {} entities already, which is the limit. Remove some.", most_entities);
  const Entity before = is_new ? Entity{id, next_label_, change.name()} : *known;
  Entity entity = before;
  Placement placement = is_new ? Placement() : placements_[id];
  Outfit outfit = is_new ? Outfit() : outfits_[id];

  take_plain_words(entity, change);
  refuse_conflicts(entity);
  take_thing_words(entity, change);
  place(entity, placement, change);
  if (change.has_pos() || change.has_cartesian()) placement.is_local = plain.has_value();
  const bool is_adrift =
      !entity.placed && entity.index < 0 && entity.spice.empty() && !entity.mount && change.parent().empty();
  if (is_adrift && (entity.thing || !state_.has_planet)) {
    entity.pose = frame().to_planet({});
    placement = placement_of(entity.pose);
    entity.placed = placement.is_local = placement.is_parked = true;
  }
  if (!is_opening_) mount(entity, outfit.mount, change);
  steer(entity, before, change);
  world::set_channels(entity, change, now_);
  const bool must_wait = dress(entity, outfit, change, is_new);
  const bool is_another = is_new || outfit.choice != outfits_[id].choice;

  // The last step that may throw.
  if (change.light_size() > 0) {
    LightRig rig = entity_lights_.contains(id) ? entity_lights_.at(id) : LightRig();
    for (const command::Light& light : change.light()) rig.apply(light, nullptr);
    entity.lights = rig.groups();
    entity_lights_[id] = std::move(rig);
  }

  if (is_new) {
    if (vacant_.erase(id) == 0) {
      state_.entities.emplace_back();
      placements_.emplace_back();
      outfits_.emplace_back();
    }
    ++next_label_;
    id_of_name_.try_emplace(entity.name, id);
  }
  if (is_another) awaited_.erase(id);
  if (must_wait) {
    Backlog& backlog = awaited_[id];
    if (names_controls(change)) backlog.emplace_back(std::make_shared<const command::Entity>(change), now_);
    backlogged_ += names_controls(change) ? 1 : 0;
  }
  id_of_index_.erase(state_.entities[id].index);
  if (entity.index >= 0) id_of_index_[entity.index] = id;
  note_mount(id, before.mount, entity.mount);
  state_.entities[id] = std::move(entity);
  placements_[id] = placement;
  outfits_[id] = std::move(outfit);
  note_looks(state_.entities[id]);
  if (is_another && !is_new) remount_children_of(state_.entities[id]);
  return id;
}

bool World::dress(Entity& entity, Outfit& outfit, const command::Entity& change, bool is_new) {
  constexpr size_t longest_backlog = 50'000;
  const ModelChoice choice = outfit.choice.after(change);
  const bool is_another = is_new || choice != outfit.choice;
  if (is_another) outfit = {choice, models_->request(choice), outfit.mount};
  if (is_another ? !is_opening_ && !has_arrived(outfit.loaded) : awaited_.contains(entity.id)) {
    if (names_controls(change) && backlogged_ >= longest_backlog)
      throw InputError("too many commands wait for models that are still loading. Move their parts later.");
    if (is_new) entity.model = no_model();
    return true;
  }
  const LoadedModel& loaded = outfit.loaded.get();
  if (is_another) wear(entity, loaded);
  if (names_controls(change) && !loaded.is_placeholder) {
    // What a command does must not depend on how soon its model came.
    if (is_another && !is_opening_) {
      set_controls_or_warn(entity, change, now_);
    } else {
      set_controls(entity, change, now_);
    }
  }
  entity.radius = bounding_radius(entity, loaded.radius, loaded.reach);
  return false;
}

void World::set_controls_or_warn(Entity& entity, const command::Entity& change, RunTime time) const {
  try {
    set_controls(entity, change, time);
  } catch (const InputError& error) {
    log_->warn_once(fmt::format("controls of {}", static_cast<const void*>(entity.model.get())),
                    error.what());
  }
}

void World::remove_entity(uint32_t id) {
  for (const uint32_t child : children_of(id)) remove_entity(child);
  Entity& entity = state_.entities[id];
  note_mount(id, entity.mount, {});
  id_of_name_.erase(entity.name);
  id_of_index_.erase(entity.index);
  awaited_.erase(id);
  entity_lights_.erase(id);
  vacant_.insert(id);
  placements_[id] = {};
  outfits_[id] = {};
  entity = {.id = id, .model = no_model(), .is_removed = true};
}

void World::wait_for_models() {
  for (const auto& [id, backlog] : awaited_) outfits_[id].loaded.wait();
  take_arrived_models();
}

std::string World::model_problem(const Entity& entity) const {
  return awaits_model(entity) || entity.is_removed ? "" : outfits_[entity.id].loaded.get().problem;
}

void World::preload(std::span<const command::Entity> looks) {
  for (const command::Entity& look : looks) std::ignore = models_->request(ModelChoice().after(look));
  for (const command::Entity& look : looks) models_->request(ModelChoice().after(look)).wait();
}

void World::take_arrived_models() {
  std::vector<uint32_t> arrived;
  std::erase_if(awaited_, [&](const auto& awaited) {
    const auto& [id, backlog] = awaited;
    if (!has_arrived(outfits_[id].loaded)) return false;
    const LoadedModel& loaded = outfits_[id].loaded.get();
    Entity& entity = state_.entities[id];
    wear(entity, loaded);
    for (const auto& [change, time] : backlog) {
      if (!loaded.is_placeholder) set_controls_or_warn(entity, *change, time);
    }
    entity.radius = bounding_radius(entity, loaded.radius, loaded.reach);
    remount_children_of(entity);
    arrived.push_back(id);
    published_.reset();
    return true;
  });
  for (const uint32_t id : arrived) note_looks(state_.entities[id]);
  if (awaited_.empty()) backlogged_ = 0;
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

}  // namespace earthrise::world

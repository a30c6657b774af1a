// The World as bytes, and back.
#include <algorithm>
#include <cereal/archives/binary.hpp>
#include <sstream>

#include "world/archiving.h"
#include "world/articulate.h"
#include "world/world.h"

namespace earthrise::world {
namespace {

/// Forgets what was said of controls that a model lacks, as one whose file has changed may.
void fit_to_model(Entity& entity) {
  const auto drop_if_beyond = [&](auto& list, auto control_of) {
    const auto is_beyond = [&](int control) {
      return control < 0 || control >= std::ssize(entity.model->controls);
    };
    if (list && std::ranges::any_of(*list, is_beyond, control_of)) list.reset();
  };
  drop_if_beyond(entity.articulation.rig, &model::Link::control);
  drop_if_beyond(entity.articulation.drives, &Drive::control);
  drop_if_beyond(entity.articulation.hidden, std::identity());
}

/// Whether each has a fix if it has a course, and a chain of parents that ends.
bool hang_together(const std::vector<Entity>& entities) {
  return std::ranges::all_of(entities, [&](const Entity& entity) {
    const Entity* link = &entity;
    for (size_t depth = 0; link->mount; link = &entities[link->mount->parent]) {
      if (link->mount->parent >= entities.size() || ++depth > entities.size()) return false;
    }
    const auto is_whole = [](const features::Emitter& it) {
      return it.said && !it.spells.empty() &&
             std::ranges::all_of(it.spells,
                                 [](const features::Spell& spell) { return spell.words != nullptr; });
    };
    if (entity.effects && !std::ranges::all_of(entity.effects->emitters, is_whole)) return false;
    return !entity.course || !entity.course->fixes.empty();
  });
}

void relocate(LightRig::Words& lights, const World::Locate& locate) {
  for (auto& light : lights) {
    if (!light || !light->has_src()) continue;
    auto moved = std::make_shared<command::Light>(*light);
    moved->set_src(locate(light->src()));
    light = std::move(moved);
  }
}

void relocate(std::shared_ptr<const command::SkyBox>& box, const World::Locate& locate) {
  if (!box) return;
  auto moved = std::make_shared<command::SkyBox>(*box);
  if (box->has_north()) moved->set_north(locate(box->north()));
  if (box->has_east()) moved->set_east(locate(box->east()));
  if (box->has_south()) moved->set_south(locate(box->south()));
  if (box->has_west()) moved->set_west(locate(box->west()));
  if (box->has_up()) moved->set_up(locate(box->up()));
  if (box->has_down()) moved->set_down(locate(box->down()));
  box = std::move(moved);
}

using Textures = std::map<std::string, std::shared_ptr<const media::Image>>;

Textures emitters_textures(const Snapshot& world) {
  Textures textures;
  for (const Entity& entity : world.entities) {
    if (!entity.effects) continue;
    for (const features::Emitter& emitter : entity.effects->emitters)
      textures[emitter.said->texture()] = emitter.texture;
  }
  return textures;
}

void reload_textures(Entity& entity, Textures& known, const World::Locate& locate) {
  if (!entity.effects) return;
  auto effects = std::make_shared<Effects>(*entity.effects);
  for (features::Emitter& emitter : effects->emitters) {
    if (!emitter.said->has_texture()) continue;
    command::Emitter said = *emitter.said;
    if (locate) said.set_texture(locate(said.texture()));
    auto& texture = known[emitter.said->texture()];
    if (!texture) texture = features::emitter_after(nullptr, said, 0).texture;
    emitter.texture = texture;
  }
  entity.effects = std::move(effects);
}

}  // namespace

struct World::Saved {
  /// All that the world keeps beside an entity.
  struct Beside {
    Placement placement;
    ModelChoice choice;
    MountWords mount;
    std::optional<Backlog> backlog;
    LightRig::Words lights;

    template <class Archive>
    void serialize(Archive& archive) {
      archive(placement.where, placement.height, placement.datum, placement.attitude, placement.velocity,
              placement.is_local, placement.moved, placement.is_parked, choice, mount, backlog, lights);
    }
  };

  RunTime now{0};
  uint32_t next_label = 0;
  Snapshot state;
  LightRig::Words lights;
  std::vector<Beside> beside;

  template <class Archive>
  void serialize(Archive& archive) {
    Environment& around = state.environment;
    archive(now, next_label, state.terrain, state.calendar, state.views, state.entities, around.exposure,
            around.weather, around.sky_box_words, lights, beside, state.frame, state.extent, around.drifts,
            state.fittings, state.signals);
  }
};

std::string World::save() const {
  Saved saved{now_, next_label_, state_, fixed_lights_.words()};
  saved.beside.reserve(outfits_.size());
  for (uint32_t id = 0; id < outfits_.size(); ++id) {
    saved.beside.push_back({placements_[id], outfits_[id].choice, outfits_[id].mount});
    if (awaited_.contains(id)) saved.beside.back().backlog = awaited_.at(id);
    if (entity_lights_.contains(id)) saved.beside.back().lights = entity_lights_.at(id).words();
  }
  std::ostringstream stream;
  cereal::BinaryOutputArchive{stream}(saved);
  return std::move(stream).str();
}

void World::restore(std::string_view bytes, const Locate& locate) {
  Saved saved{.state = state_};
  Snapshot& state = saved.state;
  state.entities.clear();
  try {
    std::istringstream stream{std::string(bytes)};
    cereal::BinaryInputArchive{stream}(saved);
  } catch (const std::exception& error) {
    throw InputError("a saved world is damaged ({}).", error.what());
  }
  if (state.terrain >= terrains_.size() || saved.beside.size() != state.entities.size() ||
      !hang_together(state.entities))
    throw InputError("a saved world is damaged, or is of another scene.");
  if (locate) {
    relocate(saved.lights, locate);
    relocate(state.environment.sky_box_words, locate);
    for (Saved::Beside& beside : saved.beside) {
      beside.choice.name = locate(beside.choice.name);
      relocate(beside.lights, locate);
    }
  }

  state.ground = terrains_[state.terrain].ground;
  state.databases = terrains_[state.terrain].databases;
  state.drape = terrains_[state.terrain].drape;
  state.fixtures = terrains_[state.terrain].fixtures;
  state.environment.work_out_weather();
  if (state.fittings) state.fittings = restored(*state.fittings, state_, locate);
  Textures textures = emitters_textures(state_);
  for (Entity& entity : state.entities) reload_textures(entity, textures, locate);
  const auto sky_box = [](const Environment& around) {
    return around.sky_box_words ? around.sky_box_words->SerializeAsString() : "";
  };
  if (sky_box(state.environment) != sky_box(state_.environment)) {
    state.environment.sky_box = {};
    if (const auto words = state.environment.sky_box_words) state.environment.apply(*words);
  }
  LightRig fixed =
      (state.terrain == state_.terrain ? fixed_lights_ : LightRig()).remade(saved.lights, state.ground.get());
  std::map<uint32_t, LightRig> carried;
  for (uint32_t id = 0; id < saved.beside.size(); ++id) {
    if (saved.beside[id].lights.empty()) continue;
    carried[id] = (entity_lights_.contains(id) ? entity_lights_.at(id) : LightRig())
                      .remade(saved.beside[id].lights, nullptr);
    state.entities[id].lights = carried[id].groups();
  }

  now_ = saved.now;
  next_label_ = saved.next_label;
  state_ = std::move(state);
  fixed_lights_ = std::move(fixed);
  entity_lights_ = std::move(carried);
  adopt_entities(saved);
  published_.reset();
}

void World::adopt_entities(Saved& saved) {
  placements_.clear();
  outfits_.clear();
  vacant_.clear();
  carried_.clear();
  awaited_.clear();
  id_of_name_.clear();
  id_of_index_.clear();
  unformed_.clear();
  traced_.clear();
  marked_.clear();
  for (uint32_t id = 0; id < saved.beside.size(); ++id) {
    Entity& entity = state_.entities[id];
    Saved::Beside& beside = saved.beside[id];
    entity.id = id;
    entity.model = no_model();
    placements_.push_back(beside.placement);
    Outfit& outfit = outfits_.emplace_back(Outfit{beside.choice, {}, beside.mount});
    if (entity.is_removed) {
      vacant_.insert(id);
      continue;
    }
    note_mount(id, {}, entity.mount);
    id_of_name_.try_emplace(entity.name, id);
    if (entity.index >= 0) id_of_index_[entity.index] = id;
    outfit.loaded = models_->request(outfit.choice);
    entity.model = outfit.loaded.get().model;
    fit_to_model(entity);
    if (beside.backlog) awaited_[id] = std::move(*beside.backlog);
    note_looks(entity);
  }
  for (Entity& child : state_.entities) {
    if (child.mount && child.mount->node >= std::ssize(state_.entities[child.mount->parent].model->nodes))
      child.mount->node = -1;
  }
  take_arrived_models();
}

}  // namespace earthrise::world

#include "runtime/editing/scene_editor.h"

#include "command/fields.h"
#include "command/names.h"
#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "model/load.h"
#include "scene/paths.h"
#include "scene/scene_edit.h"
#include "world/cameras.h"
#include "world/fittings.h"

namespace earthrise::runtime {
namespace {
namespace furnishing {

/// Nothing else has a say in where it is.
bool can_move(const world::Entity& entity) {
  return entity.shown() && !entity.mount && entity.path.empty() && entity.spice.empty();
}

Pose level_at(const world::Snapshot& world, const glm::dvec3& position, const Attitude& attitude) {
  const glm::dvec3 north = planet_from_ned(lat_lon_of(up_in(world, position))) * glm::dvec3(1, 0, 0);
  const Pose level = world::looking_at(position, position + north, up_in(world, position), north);
  return {position, level.parent_from_body * ned_from_body(attitude)};
}

std::optional<Pose> pose_of(const world::LightGroup& group, const world::Snapshot& world) {
  const world::LightSet& set = *group.members;
  if (group.name.empty() || std::max(set.lights.size(), set.points.size()) != 1) return {};
  const glm::dvec3 position = set.lights.empty() ? set.points[0].position : set.lights[0].position;
  if (glm::length(position) < 1e6) return {};
  const Pose level = level_at(world, position, {});
  if (set.lights.empty()) return level;
  return world::looking_at(position, position + glm::dvec3(set.lights[0].direction), up_in(world, position),
                           level.parent_from_body * glm::dvec3(1, 0, 0));
}

bool has_file(const scene::Scene& scene) {
  return !scene.files.empty() && scene::is_scene_file(scene.files.front());
}

}  // namespace furnishing
}  // namespace

SceneEditor::~SceneEditor() {
  try {
    if (!is_saved_) save_copy();
  } catch (const InputError& error) {
    log_.warn(fmt::format("{} The scene is:\n{}", error.what(), scene::scene_with_edits(scene_, edits_)));
  }
}

std::optional<SceneEditor::Choice> SceneEditor::choice_at(const Sight& sight, glm::dvec2 pixel) const {
  const world::Snapshot& world = *sight.world;
  std::vector<Choice> choices;
  std::optional<size_t> covering;
  double least = INFINITY;
  for (const world::Entity& entity : world.entities) {
    if (!furnishing::can_move(entity) || entity.id == sight.inside) continue;
    const glm::dvec3 offset = entity.pose.position - sight.view.eye.position;
    const double miss = glm::length(glm::cross(offset, sight.ray_through(pixel))) / (0.7 * entity.radius);
    if (miss < std::min(least, 1.0) && glm::dot(offset, sight.ray_through(pixel)) > entity.radius)
      least = miss, covering = choices.size();
    choices.push_back({entity.name, false, entity.pose});
    if (entity.clamp != world::Clamp::none && entity.over)
      choices.back().over_ground =
          glm::dot(entity.pose.position - entity.over->point, up_in(world, entity.pose.position));
  }
  for (size_t n = 0; world.lights && n < world.lights->size(); ++n) {
    if (const auto pose = furnishing::pose_of((*world.lights)[n], world))
      choices.push_back({(*world.lights)[n].name, true, *pose});
  }
  std::vector<glm::dvec3> origins(choices.size());
  std::ranges::transform(choices, origins.begin(), [](const Choice& it) { return it.pose.position; });
  if (const std::optional<size_t> near = sight.nearest_to(pixel, origins)) return choices[*near];
  return covering ? std::optional(choices[*covering]) : std::nullopt;
}

void SceneEditor::give(const Sight& sight, command::Command command, world::Deeds& deeds) {
  const Choice& chosen = chosen_.value();
  const world::Snapshot& world = *sight.world;
  command::Message& words = command::open_group(command, chosen.is_light ? "light" : "entity");
  command::set_field(words, "name", chosen.name);
  if (!command.entity().remove()) {
    put_place(words, world, chosen.pose.position);
    put_attitude(words, attitude_in(world, chosen.pose));
    if (chosen.over_ground)
      command.mutable_entity()->mutable_pos()->set_height(std::round(1000 * *chosen.over_ground) / 1000);
    if (world.has_planet && !chosen.over_ground) command::set_field(words, "datum", "sea-level");
  }
  deeds.commands.push_back(command);
  const auto known = std::ranges::find_if(edits_, [&](const command::Command& it) {
    return it.has_light() == chosen.is_light && name_in(it) == chosen.name;
  });
  if (known == edits_.end() || command.entity().remove() || known->entity().remove()) {
    edits_.push_back(command);
  } else {
    command::overwrite(command::kind_of(*known), words);
  }
  is_saved_ = false;
}

void SceneEditor::add(const Sight& sight, command::Command command, const std::string& stem, const Pose& pose,
                      world::Deeds& deeds) {
  std::string name;
  const auto is_taken = [&] {
    return std::ranges::count(sight.world->entities, name, &world::Entity::name) +
               std::ranges::count(edits_, name, command::name_in) >
           0;
  };
  for (int number = 1; name.empty() || is_taken(); ++number) name = fmt::format("{}-{}", stem, number);
  chosen_ = {name, false, pose};
  give(sight, std::move(command), deeds);
}

void SceneEditor::place_model(const Sight& sight, const glm::dvec3& ground, const std::string& model,
                              world::Deeds& deeds) {
  const std::filesystem::path base = furnishing::has_file(scene_) ? scene_.files.front().parent_path() : "";
  std::string found = scene::find_model({base}, trim(model));
  if (std::ranges::count(model::builtin_names(), found) == 0) {
    if (std::error_code ignored; !std::filesystem::is_regular_file(found, ignored))
      throw InputError("there is no model {}. Give a file from the scene's folder, or a built-in name.",
                       quote(model));
    found = std::filesystem::absolute(found);
  }
  command::Command command;
  command.mutable_entity()->set_model(found);
  const double heading = attitude_in(*sight.world, sight.view.eye).heading;
  add(sight, command, std::filesystem::path(found).stem(),
      furnishing::level_at(*sight.world, ground, {std::round(heading)}), deeds);
  unseated_ = chosen_->name;
}

void SceneEditor::place_light(const Sight& sight, const glm::dvec3& ground, world::Deeds& deeds) {
  const double mast = sight.world->has_planet ? 10 : 2;
  command::Command command;
  command.mutable_entity()->set_model("none");
  command::Light& light = *command.mutable_entity()->add_light();
  for (const auto& [word, text] : std::map<std::string, std::string>{{"name", "lamp"},
                                                                     {"type", "spot"},
                                                                     {"cone", "110"},
                                                                     {"colour", "warm-white"},
                                                                     {"intensity", "5000"},
                                                                     {"seen", "true"}})
    command::set_field(light, word, text);
  add(sight, command, "lamp",
      furnishing::level_at(*sight.world, ground + mast * up_in(*sight.world, ground), {0, -80}), deeds);
}

void SceneEditor::shift(const Sight& sight, const glm::dvec3& way, world::Deeds& deeds) {
  if (!chosen_) return;
  chosen_->pose = furnishing::level_at(*sight.world, chosen_->pose.position + way,
                                       attitude_in(*sight.world, chosen_->pose));
  give(sight, {}, deeds);
}

void SceneEditor::seat(const Sight& sight, world::Deeds& deeds) {
  const world::Entity* entity = unseated_.empty() ? nullptr : carrier_named(*sight.world, unseated_);
  if (entity == nullptr || entity->model->meshes.empty()) return;
  if (chosen_ && chosen_->name == std::exchange(unseated_, {}))
    shift(sight, up_in(*sight.world, entity->pose.position) * model::bounds_of(*entity->model).max.z, deeds);
}

void SceneEditor::obey(const Sight& sight, const ui::EditChange& change, world::Deeds& deeds) {
  seat(sight, deeds);
  if (change.action == ui::EditChange::Action::save) save();
  if (!chosen_) return;
  if (const std::optional<ui::Handle>& handle = change.handle) {
    const glm::dvec3 position = chosen_->pose.position;
    const double rise = handle->height - height_of_place(*sight.world, position);
    if (chosen_->over_ground) *chosen_->over_ground += rise;
    chosen_->pose =
        furnishing::level_at(*sight.world, position + rise * up_in(*sight.world, position), handle->attitude);
    give(sight, {}, deeds);
  }
  if (change.action != ui::EditChange::Action::remove) return;
  if (chosen_->is_light)
    throw InputError("a light of the scene cannot be removed here. Delete it in the file.");
  command::Command removal;
  removal.mutable_entity()->set_remove(true);
  std::erase_if(edits_, [&](const command::Command& it) { return it.entity().name() == chosen_->name; });
  // What it carries goes from the file too.
  for (const world::Entity& entity : sight.world->entities) {
    const world::Entity* root = &entity;
    while (root->mount) root = &sight.world->entities[root->mount->parent];
    if (root != &entity && root->name == chosen_->name)
      edits_.emplace_back(removal).mutable_entity()->set_name(entity.name);
  }
  give(sight, removal, deeds);
  chosen_.reset();
}

void SceneEditor::describe(const Sight& sight, ui::EditState& state) const {
  state.is_unsaved = !is_saved_;
  if (chosen_)
    state.handle = {chosen_->name, height_of_place(*sight.world, chosen_->pose.position),
                    attitude_in(*sight.world, chosen_->pose)};
}

void SceneEditor::save() {
  if (!furnishing::has_file(scene_)) return save_copy();
  for (const std::filesystem::path& file : scene::save_edits(scene_.files.front(), edits_))
    log_.say("earthrise: wrote " + file.string());
  edits_.clear();
  is_saved_ = true;
}

void SceneEditor::save_copy() {
  if (copy_.empty()) copy_ = unused_name(".xml");
  write_file(copy_, scene::scene_with_edits(scene_, edits_));
  log_.say("earthrise: wrote " + copy_.string());
  is_saved_ = true;
}

}  // namespace earthrise::runtime

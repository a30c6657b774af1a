#include "scene/scenery_draft.h"

#include "core/text.h"
#include "scene/paths.h"
#include "scene/words.h"

namespace earthrise::scene {
namespace {

/// A clip that is only named plays, but a part or a switch would do nothing.
void require_setting(const Element& element) {
  const bool is_part = element.name == "part";
  if (!is_part && element.name != "switch") return;
  const Element& name = require_value(element, "name");
  if (element.children.size() > 1) return;
  throw InputError("{}: the <{}> {} sets nothing. Add {}.", element.named_at, element.name, quote(name.text),
                   is_part ? "value, rate, x, y, z, yaw, pitch or roll" : "state");
}

}  // namespace

void SceneryDraft::read(const Element& scenery, const std::vector<std::filesystem::path>& bases) {
  require_words(scenery, {"aircraft", "entity", "light", "light-point"});
  for (const Element& child : scenery.children) {
    if (is_light(child)) {
      fixed_lights_.read(child, bases.front());
    } else {
      read_entity(child, bases);
    }
  }
}

void SceneryDraft::read_entity(const Element& element, const std::vector<std::filesystem::path>& bases) {
  size_t slot = drafts_.size();
  if (const Element* name = find_value(element, "name")) {
    slot = draft_of_name_.try_emplace(std::string(trim(name->text)), slot).first->second;
  }
  Draft& draft = slot < drafts_.size() ? drafts_[slot] : drafts_.emplace_back();
  command::Entity& entity = *draft.command.mutable_entity();
  draft.command.set_named_at(element.named_at);
  const int earlier_emitters = entity.emitter_size();
  fill(entity, element, {"xyz", "light", "light-point"});
  for (int n = earlier_emitters; n < entity.emitter_size(); ++n) {
    command::Emitter& emitter = *entity.mutable_emitter(n);
    if (emitter.has_texture())
      emitter.set_texture(at(element, [&] { return find_path(bases.front(), emitter.texture()); }));
  }
  for (const Element& child : element.children) {
    if (is_light(child)) draft.lights.read(child, bases.front());
    require_setting(child);
  }

  if (const Element* model = find_value(element, "model")) {
    entity.set_model(at(*model, [&] { return find_model(bases, entity.model()); }));
  }
  if (entity.clamp() != command::CLAMP_NONE && entity.has_datum() &&
      entity.datum() != command::ENTITY_DATUM_GROUND)
    throw InputError("{}: with clamp, the height is over the ground. Remove the datum, or the clamp.",
                     element.named_at);
  const Element* xyz = find_value(element, "xyz");
  const bool has_pos = find_value(element, "pos") != nullptr;
  if (xyz != nullptr && has_pos) {
    throw InputError("{}: <{}> has both pos and xyz. Keep one of them.", element.named_at, element.name);
  }
  if (find_value(element, "at") != nullptr && !has_pos && xyz == nullptr) {
    entity.clear_pos();
    draft.xyz.reset();
  } else if (find_value(element, "at") == nullptr && (has_pos || xyz != nullptr)) {
    entity.clear_at();
    entity.clear_turn();
  }
  if (xyz != nullptr) draft.xyz = *xyz;
  if (has_pos) draft.xyz.reset();
  const bool is_placed = has_pos || xyz != nullptr;
  if (is_placed == (find_value(element, "parent") != nullptr)) return;
  if (!is_placed) {
    entity.clear_pos();
    draft.xyz.reset();
  } else if (entity.has_parent()) {
    entity.clear_parent();
    entity.clear_parent_part();
    entity.clear_offset();
  }
}

std::vector<command::Command> SceneryDraft::finish(TerrainDraft& terrain) const {
  std::vector<command::Command> commands;
  for (const Draft& draft : drafts_) {
    command::Entity& entity = *commands.emplace_back(draft.command).mutable_entity();
    if (draft.xyz) {
      const double convergence = terrain.place_on_grid(*draft.xyz, *entity.mutable_pos());
      entity.mutable_rot()->set_heading(entity.rot().heading() + convergence);
    }
    for (const command::Command& light : draft.lights.finish(terrain)) *entity.add_light() = light.light();
  }
  std::ranges::move(fixed_lights_.finish(terrain), std::back_inserter(commands));
  return commands;
}

}  // namespace earthrise::scene

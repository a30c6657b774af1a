#include "scene/scenery_draft.h"

#include "command/poses.h"
#include "core/text.h"
#include "scene/paths.h"
#include "scene/words.h"

namespace earthrise::scene {
namespace {

void place_from_grid(command::Entity& entity, const Element& xyz, TerrainDraft& terrain) {
  command::Vector offset;
  at(xyz, [&] { command::set_tuple(offset, "xyz", xyz.text); });
  if (offset.z() < command::lowest_height) {
    throw InputError("{}: xyz={} lies deep inside the planet. Check its height.", xyz.named_at,
                     quote(xyz.text));
  }
  const GridPlace place = terrain.place_on_grid(xyz, offset.x(), offset.y());
  entity.mutable_pos()->set_lat(place.where.lat);
  entity.mutable_pos()->set_lon(place.where.lon);
  entity.mutable_pos()->set_height(offset.z());
  entity.mutable_rot()->set_heading(entity.rot().heading() + place.convergence);
}

}  // namespace

void SceneryDraft::read(const Element& scenery, const std::vector<std::filesystem::path>& bases) {
  require_words(scenery, {"aircraft", "entity"});
  for (const Element& child : scenery.children) read_entity(child, bases);
}

void SceneryDraft::read_entity(const Element& element, const std::vector<std::filesystem::path>& bases) {
  size_t slot = drafts_.size();
  if (const Element* name = find_value(element, "name")) {
    slot = draft_of_name_.try_emplace(std::string(trim(name->text)), slot).first->second;
  }
  Draft& draft = slot < drafts_.size() ? drafts_[slot] : drafts_.emplace_back();
  command::Entity& entity = *draft.command.mutable_entity();
  draft.command.set_named_at(element.named_at);
  fill(entity, element, {"xyz"});

  if (const Element* model = find_value(element, "model")) {
    entity.set_model(at(*model, [&] { return find_model(bases, entity.model()); }));
  }
  const Element* xyz = find_value(element, "xyz");
  const bool has_pos = find_value(element, "pos") != nullptr;
  if (xyz != nullptr && has_pos) {
    throw InputError("{}: <{}> has both pos and xyz. Keep one of them.", element.named_at, element.name);
  }
  if (xyz != nullptr) draft.xyz = *xyz;
  if (has_pos) draft.xyz.reset();
}

std::vector<command::Command> SceneryDraft::finish(TerrainDraft& terrain) const {
  std::vector<command::Command> commands;
  for (const Draft& draft : drafts_) {
    command::Entity& entity = *commands.emplace_back(draft.command).mutable_entity();
    if (draft.xyz) place_from_grid(entity, *draft.xyz, terrain);
  }
  return commands;
}

}  // namespace earthrise::scene

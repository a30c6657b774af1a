#include "scene/lights_draft.h"

#include "core/text.h"
#include "scene/paths.h"
#include "scene/words.h"

namespace earthrise::scene {
namespace {

Element with_colour_spelled_our_way(Element element) {
  for (Element& child : element.children) {
    if (child.name.ends_with("color")) child.name.insert(child.name.size() - 1, "u");
  }
  return element;
}

}  // namespace

bool is_light(const Element& element) {
  return element.name == "light" || element.name == "light-point" || element.name == "light_point";
}

void LightsDraft::read(const Element& element, const std::filesystem::path& base) {
  command::Light given;
  if (element.name != "light") given.set_type(command::LIGHT_TYPE_LIGHT_POINT);
  fill(given, with_colour_spelled_our_way(element), {"xyz", "to"});
  if (const Element* src = find_value(element, "src"))
    given.set_src(at(*src, [&] { return find_path(base, given.src()); }));
  const Element* xyz = find_value(element, "xyz");
  if (xyz != nullptr && (given.has_pos() || mount_ == command::Mount::entity)) {
    throw InputError("{}: <{}> {}", element.named_at, element.name,
                     given.has_pos() ? "has both pos and xyz. Keep one of them."
                                     : "moves with its entity, and has no xyz. Give offset=\"X,Y,Z\".");
  }

  const size_t slot = given.has_name()
                          ? draft_of_name_.try_emplace(given.name(), drafts_.size()).first->second
                          : drafts_.size();
  Draft& draft = slot < drafts_.size() ? drafts_[slot] : drafts_.emplace_back();
  if (given.has_pos() || given.has_src()) draft.xyz.reset();
  if (given.has_src()) draft.to.reset();
  if (const Element* to = find_value(element, "to")) draft.to = *to;
  if (xyz != nullptr) {
    draft.xyz = *xyz;
    given.mutable_pos();
  }
  draft.command.set_named_at(element.named_at);
  command::merge_light(*draft.command.mutable_light(), given);
}

std::vector<command::Command> LightsDraft::finish(TerrainDraft& terrain) const {
  std::vector<command::Command> commands;
  for (const Draft& draft : drafts_) {
    command::Light& light = *commands.emplace_back(draft.command).mutable_light();
    place(light, draft, terrain);
    at({.named_at = draft.command.named_at()}, [&] { command::check_light(light, mount_); });
  }
  return commands;
}

void LightsDraft::place(command::Light& light, const Draft& draft, TerrainDraft& terrain) const {
  if (draft.xyz) {
    const double convergence = terrain.place_on_grid(*draft.xyz, *light.mutable_pos());
    light.mutable_rot()->set_heading(light.rot().heading() + convergence);
    if (draft.to) terrain.place_on_grid(*draft.to, *light.mutable_to());
  } else if (const auto& to = draft.to) {
    at(*to, [&] {
      if (mount_ == command::Mount::fixed) command::set_tuple(*light.mutable_to(), "to", to->text);
      if (mount_ == command::Mount::entity) command::set_tuple(*light.mutable_to_offset(), "to", to->text);
    });
  }
}

}  // namespace earthrise::scene

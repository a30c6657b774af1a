// Which of the World's entities carry which.
#include <algorithm>

#include "command/schema.pb.h"
#include "core/error.h"
#include "core/text.h"
#include "world/world.h"

namespace earthrise::world {
namespace {

constexpr int longest_chain = 16;

/// Of the chain of entities down to this one, with itself.
int links_to(const std::vector<Entity>& entities, uint32_t id) {
  const std::optional<Mount>& mount = entities[id].mount;
  return mount ? 1 + links_to(entities, mount->parent) : 1;
}

}  // namespace

void World::mount(Entity& entity, MountWords& words, const command::Entity& change) const {
  std::optional<uint32_t> parent_id;
  if (entity.mount) parent_id = entity.mount->parent;
  if (!change.parent().empty()) {
    if (change.has_pos() || change.has_cartesian()) {
      throw InputError("\"{}\" has a parent, so pos or xyz cannot place it. Give it an offset.", entity.name);
    }
    const auto found = id_of_name_.find(change.parent());
    if (found == id_of_name_.end()) {
      std::vector<std::string> names(state_.entities.size());
      std::ranges::transform(state_.entities, names.begin(), &Entity::name);
      throw InputError("no entity is named {}, so it cannot carry \"{}\". Did you mean {}?",
                       quote(change.parent()), entity.name, quote(nearest_name(change.parent(), names)));
    }
    if (descends_from(state_.entities, found->second, entity.id))
      throw InputError("\"{}\" would carry itself, by way of {}. Change a parent.", entity.name,
                       quote(change.parent()));
    if (std::exchange(parent_id, found->second) != found->second) {
      if (links_to(state_.entities, found->second) + links_from(entity.id) > longest_chain)
        throw InputError("with \"{}\", more than {} entities would carry each other in a chain. Shorten it.",
                         entity.name, longest_chain);
      words = {};
    }
  }
  if (!parent_id) {
    if (!change.has_offset() && !change.has_parent_part()) return;
    throw InputError("\"{}\" has an offset or a parent-part, but no parent. Name one.", entity.name);
  }

  if (!(glm::length(glm::dvec3(change.offset().x(), change.offset().y(), change.offset().z())) < 2e9))
    throw InputError("the offset of \"{}\" is impossible. Keep it within 1e9.", entity.name);
  if (change.has_parent_part()) words.part = change.parent_part();
  if (change.has_offset()) words.offset = {change.offset().x(), change.offset().y(), change.offset().z()};
  if (change.has_rot()) words.attitude = {change.rot().heading(), change.rot().pitch(), change.rot().roll()};
  const Entity& parent = state_.entities[*parent_id];
  const std::optional<Mount> on_part = mount_on(parent, words);
  if (!on_part && change.has_parent_part() && !awaited_.contains(parent.id) &&
      !outfits_[parent.id].loaded.get().is_placeholder) {
    throw InputError("the model of \"{}\" has no part {} to carry \"{}\". `earthrise info` lists its parts.",
                     parent.name, quote(words.part), entity.name);
  }
  entity.mount = on_part ? on_part : mount_on(parent, {"", words.offset, words.attitude});
}

void World::remount_children_of(const Entity& parent) {
  for (const uint32_t child : children_of(parent.id))
    mount(state_.entities[child], outfits_[child].mount, {});
}

std::vector<uint32_t> World::children_of(uint32_t id) const {
  std::vector<uint32_t> children;
  for (auto each = carried_.lower_bound({id, 0}); each != carried_.end() && each->first == id; ++each)
    children.push_back(each->second);
  return children;
}

int World::links_from(uint32_t id) const {
  int below = 0;
  for (const uint32_t child : children_of(id)) below = std::max(below, links_from(child));
  return 1 + below;
}

void World::note_mount(uint32_t id, const std::optional<Mount>& before, const std::optional<Mount>& after) {
  if (before) carried_.erase({before->parent, id});
  if (after) carried_.emplace(after->parent, id);
}

}  // namespace earthrise::world

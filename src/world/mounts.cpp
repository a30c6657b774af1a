#include "world/mounts.h"

#include <algorithm>
#include <ranges>

#include "core/text.h"
#include "model/parts/names.h"
#include "model/posture.h"

namespace earthrise::world {
namespace {

/// The first node of this name, or failing that the first that a part of this name moves.
std::optional<int> node_named(const model::Model& model, const std::string& name) {
  const std::string bare = to_lower(model::part_name(name));
  const auto follows_part = [&](const model::Motion& motion) {
    return motion.control >= 0 && model.controls[motion.control].kind == model::Control::Kind::part &&
           to_lower(model.controls[motion.control].name) == bare;
  };
  const auto is_moved = [&](const model::Node& node) {
    return std::ranges::any_of(node.motions, follows_part);
  };
  auto found = std::ranges::find(model.nodes, name, &model::Node::name);
  if (found == model.nodes.end()) found = std::ranges::find_if(model.nodes, is_moved);
  if (found == model.nodes.end()) return {};
  return static_cast<int>(found - model.nodes.begin());
}

/// In the model's frame at rest: the point that the node turns about, or else its origin.
glm::dvec3 pivot_of(const model::Model& model, int index) {
  using Kind = model::Motion::Kind;
  model::Node node = model.nodes[index];
  const auto turns = [](const model::Motion& motion) {
    return motion.kind == Kind::turn || motion.kind == Kind::orient;
  };
  node.motions.erase(std::ranges::find_if(node.motions, turns), node.motions.end());
  const std::vector<double> rest = model::rest_values(model);
  return (model::model_from_node(model, node.parent, rest) * model::parent_from_node(node, rest))[3];
}

void place_child(Entity& child, const Mount& mount, const Entity& parent, RunTime time) {
  std::vector<double> values;
  if (mount.node >= 0) values_at(parent, time, values);
  child.pose = carried_pose(parent, mount.node, values, mount.pose);
  child.velocity = parent.velocity;
  child.placed = parent.placed;
  child.carrier_is_hidden = parent.hidden || parent.carrier_is_hidden;
}

}  // namespace

Pose carried_pose(const Entity& entity, int node, std::span<const double> values, Pose at_rest) {
  if (node >= 0) {
    const glm::dmat4 moved = model::moved_by(*entity.model, node, values);
    at_rest.position = moved * glm::dvec4(at_rest.position, 1);
    if (glm::determinant(moved) > 1e-12) {
      const glm::dmat3 turn(glm::normalize(moved[0]), glm::normalize(moved[1]), glm::normalize(moved[2]));
      at_rest.parent_from_body = glm::normalize(glm::quat_cast(turn)) * at_rest.parent_from_body;
    }
  }
  return {entity.pose.to_parent(at_rest.position), entity.pose.parent_from_body * at_rest.parent_from_body};
}

std::optional<Mount> mount_on(const Entity& parent, const MountWords& words) {
  Mount mount{parent.id, -1, {words.offset, ned_from_body(words.attitude)}};
  if (words.part.empty()) return mount;
  const std::optional<int> node = node_named(*parent.model, words.part);
  if (!node) return {};
  mount.node = *node;
  mount.pose.position += pivot_of(*parent.model, *node);
  return mount;
}

bool descends_from(const std::vector<Entity>& entities, uint32_t entity, uint32_t ancestor) {
  while (entity != ancestor) {
    const std::optional<Mount>& mount = entities[entity].mount;
    if (!mount) return false;
    entity = mount->parent;
  }
  return true;
}

void place_children(std::vector<Entity>& entities, RunTime time) {
  std::vector<bool> is_done(entities.size());
  std::vector<std::pair<Entity*, const Mount*>> chain;
  for (Entity& entity : entities) {
    chain.clear();
    for (Entity* link = &entity; link->mount && !is_done[link->id];
         link = &entities[chain.back().second->parent]) {
      is_done[link->id] = true;
      chain.emplace_back(link, &*link->mount);
    }
    for (const auto& [child, mount] : std::views::reverse(chain))
      place_child(*child, *mount, entities[mount->parent], time);
  }
}

}  // namespace earthrise::world

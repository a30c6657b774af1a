#pragma once

#include "world/snapshot.h"

// The entities that other entities carry. Their poses are a function of their parents'.
namespace earthrise::world {

/// What commands have said of where an entity is carried.
struct MountWords {
  std::string part;
  glm::dvec3 offset{0};
  Attitude attitude;
};

/// Absent if the parent's model has no such part.
[[nodiscard]] std::optional<Mount> mount_on(const Entity& parent, const MountWords& words);

/// In the planet frame, where a node has taken a pose that is given in the entity's body axes at rest.
[[nodiscard]] Pose carried_pose(const Entity& entity, int node, std::span<const double> values, Pose at_rest);

/// Whether `entity` is `ancestor`, or is carried by it, through any number of others.
[[nodiscard]] bool descends_from(const std::vector<Entity>& entities, uint32_t entity, uint32_t ancestor);

/// Puts each child where its parent's part is at `time`. The child of an unplaced parent is unplaced.
void place_children(std::vector<Entity>& entities, RunTime time);

}  // namespace earthrise::world

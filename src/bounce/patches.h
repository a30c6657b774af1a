#pragma once

#include <glm/glm.hpp>
#include <span>
#include <vector>

namespace earthrise::bounce {

/// A point that shines as a matte surface does.
struct Spark {
  glm::vec3 position{0};
  glm::vec3 normal{0, 0, 1};
  /// In each colour.
  glm::vec3 lumens{0};
  /// How much it counts in placing a patch.
  float weight = 0;
};

/// A matte disc that stands for many sparks. At a distance d along its axis it gives candela / (d^2 +
/// radius^2) lux, as a true disc does.
struct Patch {
  glm::vec3 position{0};
  glm::vec3 axis{0, 0, 1};
  glm::vec3 candela{0};
  float radius = 0;
};

/// With all their light. It is black if they have no weight, or face no way more than another.
[[nodiscard]] Patch merged(std::span<const Spark> sparks);

/// Up to `most` groups, as indices, of sparks that lie and face alike. Facing apart by a radian counts as
/// lying `turn` metres apart. A group is left whole once it is within about `fine` metres.
[[nodiscard]] std::vector<std::vector<uint32_t>> groups_of(std::span<const Spark> sparks, size_t most,
                                                           float turn = 0, float fine = 0);

}  // namespace earthrise::bounce

#pragma once

#include <algorithm>
#include <glm/glm.hpp>

namespace earthrise::bounce {

/// A point or spot light, in the terms of render/lights/local_light.h.
struct Lamp {
  glm::vec3 position{0};
  glm::vec3 candela{1};
  glm::vec3 axis{1, 0, 0};
  float inverse_range_squared = 0;
  float outer_chord = 4;
  float edge_sharpness = 1;
  /// Metres. What is nearer to it than this is taken for its housing, which its light passes.
  float housing = 0.01F;

  /// Of its candela, along a unit vector and at so many metres.
  [[nodiscard]] float share(const glm::vec3& direction, float distance) const {
    const float reach = distance * distance * inverse_range_squared;
    const float window = std::max(1 - reach * reach, 0.0F);
    return window * window *
           glm::smoothstep(0.0F, 1.0F, (outer_chord - glm::distance(direction, axis)) * edge_sharpness);
  }

  bool operator==(const Lamp&) const = default;
};

}  // namespace earthrise::bounce

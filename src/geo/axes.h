#pragma once

#include <cmath>
#include <glm/glm.hpp>

namespace earthrise {

/// Axes whose z is a unit vector (Duff et al. 2017).
[[nodiscard]] inline glm::mat3 axes_about(const glm::vec3& z) {
  const float sign = std::copysign(1.0F, z.z);
  const float a = -1 / (sign + z.z);
  const float b = z.x * z.y * a;
  return {{1 + sign * z.x * z.x * a, sign * b, -sign * z.x}, {b, sign + z.y * z.y * a, -z.y}, z};
}

}  // namespace earthrise

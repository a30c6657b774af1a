#pragma once

#include <cmath>
#include <glm/glm.hpp>
#include <numbers>

namespace earthrise::terrain {

/// Radians between two unit vectors, exact for tiny angles too.
[[nodiscard]] inline double angle_between(const glm::dvec3& a, const glm::dvec3& b) {
  return 2 * std::asin(std::fmin(1.0, glm::distance(a, b) / 2));
}

/// The places whose up direction is within `angle` radians of `centre`. By default, the whole planet.
struct Cap {
  glm::dvec3 centre{0, 0, 1};
  double angle = std::numbers::pi;

  [[nodiscard]] bool touches(const Cap& other) const {
    return angle_between(centre, other.centre) <= angle + other.angle;
  }
};

}  // namespace earthrise::terrain

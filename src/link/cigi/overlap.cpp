#include "link/cigi/overlap.h"

namespace earthrise::link::cigi {

bool overlap(const BoxOrBall& a, const BoxOrBall& b) {
  const glm::dvec3 apart = b.pose.position - a.pose.position;
  if (glm::length(apart) > glm::length(a.half) + a.radius + glm::length(b.half) + b.radius) return false;
  if (a.radius > 0 && b.radius == 0) return overlap(b, a);
  // From here on, all is in a's axes.
  const glm::dquat a_from_planet = glm::conjugate(a.pose.parent_from_body);
  const glm::dvec3 centre = a_from_planet * apart;
  if (b.radius > 0) return glm::distance(centre, glm::clamp(centre, -a.half, a.half)) <= a.radius + b.radius;

  // Two boxes are apart only if a face's normal, or the normal to an edge of each, separates them.
  const glm::dmat3 own(1);
  const glm::dmat3 other = glm::mat3_cast(a_from_planet * b.pose.parent_from_body);
  const auto separates = [&](const glm::dvec3& axis) {
    constexpr double rounding = 1e-9;
    return std::abs(glm::dot(centre, axis)) >
           glm::dot(a.half, glm::abs(axis)) + glm::dot(b.half, glm::abs(axis * other)) + rounding;
  };
  for (int i = 0; i < 3; ++i) {
    if (separates(own[i]) || separates(other[i])) return false;
    for (int j = 0; j < 3; ++j) {
      if (separates(glm::cross(own[i], other[j]))) return false;
    }
  }
  return true;
}

}  // namespace earthrise::link::cigi

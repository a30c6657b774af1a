#include "terrain/moonscape/outline.h"

#include <algorithm>

#include "core/error.h"
#include "terrain/cube.h"

namespace earthrise::terrain {

Outline::Outline(std::span<const LatLon> corners) : extent_{glm::dvec3(0), 0} {
  constexpr double widest = 500e3;
  if (corners.size() < 3) throw InputError("an outline needs three corners or more. Give LAT,LON for each.");
  for (const LatLon& corner : corners) extent_.centre += corners_.emplace_back(up_at(corner));
  extent_.centre = glm::normalize(extent_.centre);
  for (const glm::dvec3& corner : corners_) {
    const double angle = angle_between(extent_.centre, corner);
    if (!(angle * moon.equatorial_radius < widest))
      throw InputError(
          "this outline is over 1,000 km wide. Check that each latitude comes first, or split it.");
    extent_.angle = std::max(extent_.angle, angle);
  }
  axes_ = tangent_frame(std::abs(extent_.centre.z) < 0.9 ? glm::dvec3(0, 0, 1) : glm::dvec3(1, 0, 0),
                        extent_.centre);
  for (const glm::dvec3& corner : corners_) flat_.push_back(flattened(corner));
}

glm::dvec2 Outline::flattened(const glm::dvec3& up) const {
  const glm::dvec3 local = up * axes_;
  return glm::dvec2(local) * (moon.equatorial_radius / std::max(local.z, 1e-3));
}

double Outline::distance_to(const glm::dvec3& up) const {
  const glm::dvec2 point = flattened(up);
  double least = HUGE_VAL;
  bool is_inside = false;
  glm::dvec2 from = flat_.back() - point;
  for (const glm::dvec2& corner : flat_) {
    const glm::dvec2 to = corner - point;
    const glm::dvec2 side = to - from;
    const glm::dvec2 nearest =
        from + side * std::clamp(-glm::dot(from, side) / (glm::dot(side, side) + 1e-30), 0.0, 1.0);
    least = std::min(least, glm::dot(nearest, nearest));
    if ((from.y > 0) != (to.y > 0) && from.x - from.y * side.x / side.y > 0) is_inside = !is_inside;
    from = to;
  }
  return is_inside ? -std::sqrt(least) : std::sqrt(least);
}

}  // namespace earthrise::terrain

#pragma once

#include <cmath>

#include "geo/body.h"

namespace earthrise::query {

/// Metres over the ellipsoid, between which all ground is taken to lie.
inline constexpr double floor_height = -12000;
inline constexpr double ceiling_height = 12000;

/// Where a point is, without angles.
struct Plumb {
  /// Along the ellipsoid's normal, from the polar axis to the point.
  glm::dvec3 line;
  double height;
};

/// `to_geodetic` in a few operations. It is right to 0.2 mm between the floor and the ceiling.
class Figure {
 public:
  explicit Figure(const Body& body)
      : radius(body.equatorial_radius),
        stretch(radius * radius / (body.polar_radius * body.polar_radius)),
        per_radius_(1 / radius) {}

  /// The first-order distance from the ellipsoid gives the height, and that gives the normal.
  [[nodiscard]] Plumb plumb(const glm::dvec3& point) const {
    const double level = point.x * point.x + point.y * point.y;
    const double polar = point.z * point.z * stretch;
    const double rounded = std::sqrt(level + polar);
    const double scale = rounded / std::sqrt(level + polar * stretch);
    const double height = (rounded - radius) * scale;
    const double lift = height * scale * per_radius_;
    return {{point.x, point.y, point.z * stretch * (1 + (1 - stretch) * lift * (1 - stretch * lift))},
            height};
  }

  /// How the line changes with each metre along `direction`.
  [[nodiscard]] glm::dvec3 turning(const Plumb& plumb, const glm::dvec3& direction) const {
    const double climb = glm::dot(plumb.line, direction) * per_radius_;
    return {direction.x, direction.y,
            direction.z * stretch + plumb.line.z * (1 - stretch) * climb * per_radius_};
  }

  double radius;
  /// The square of the ratio of the radii.
  double stretch;

 private:
  double per_radius_;
};

}  // namespace earthrise::query

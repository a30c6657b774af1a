#pragma once

#include <algorithm>
#include <array>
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

  double radius;
  /// The square of the ratio of the radii.
  double stretch;

 private:
  double per_radius_;
};

/// The plumbs along a straight line, as cubics in the range. They are right to a millimetre.
class Course {
 public:
  /// It may be shorter than `most`. `direction` is a unit vector.
  Course(const Figure& figure, const glm::dvec3& origin, const glm::dvec3& direction, double most)
      : origin_(origin), direction_(direction) {
    constexpr double greatest_climb = 16000;
    const double climb = std::abs(glm::dot(origin, direction));
    length_ = std::min({most, figure.radius / 100, greatest_climb * figure.radius / (climb + 1)});
    const double third = std::max(length_, 1.0) / 3;
    for (int i = 0; i < 4; ++i) {
      const Plumb plumb = figure.plumb(origin + direction * (i * third));
      terms_[i] = {plumb.line.z, plumb.height};
    }
    // Newton's forward differences.
    const glm::dvec2 first = terms_[1] - terms_[0];
    const glm::dvec2 second = terms_[2] - terms_[1] - first;
    const glm::dvec2 last = terms_[3] - terms_[2] - first - second * 2.0;
    const double pace = 1 / third;
    terms_[1] = (first - second * 0.5 + last * (1.0 / 3)) * pace;
    terms_[2] = (second - last) * (pace * pace * 0.5);
    terms_[3] = last * (pace * pace * pace * (1.0 / 6));
  }

  [[nodiscard]] double length() const { return length_; }
  [[nodiscard]] Plumb at(double range) const {
    const glm::dvec2 bent = terms_[0] + terms_[1] * range + (terms_[2] + terms_[3] * range) * (range * range);
    return {{origin_ + direction_ * range, bent.x}, bent.y};
  }
  /// The derivative of `at`.
  [[nodiscard]] Plumb change_at(double range) const {
    const glm::dvec2 bent = terms_[1] + (terms_[2] * 2.0 + terms_[3] * (3 * range)) * range;
    return {{direction_, bent.x}, bent.y};
  }

 private:
  glm::dvec2 origin_;
  glm::dvec2 direction_;
  double length_;
  std::array<glm::dvec2, 4> terms_;
};

}  // namespace earthrise::query

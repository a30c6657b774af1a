#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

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

/// Plumbs with no trigonometry. They are right to 0.2 mm between the floor and the ceiling.
struct Figure {
  explicit Figure(const Body& body)
      : radius(body.equatorial_radius),
        per_radius(1 / radius),
        stretch(radius * radius / (body.polar_radius * body.polar_radius)) {}

  /// The z of the plumb line at (x, y, z), and the height. The first-order distance from the ellipsoid gives
  /// the height, and that gives the normal.
  [[nodiscard]] std::pair<double, double> plumb(double x, double y, double z) const {
    const double polar = z * z * stretch;
    const double squared = x * x + y * y + polar;
    const double lean = polar * (stretch - 1) / squared;
    // The series of 1 / sqrt(1 + lean).
    const double scale = 1 - lean * 0.5 + lean * lean * (0.375 - lean * 0.3125);
    const double height = (std::sqrt(squared) - radius) * scale;
    const double lift = height * (scale * per_radius);
    return {z * stretch + z * stretch * (1 - stretch) * lift * (1 - stretch * lift), height};
  }

  double radius;
  double per_radius;
  /// The square of the ratio of the radii.
  double stretch;
};

/// The plumbs along a straight line, as cubics in the range. They are right to a millimetre.
class Course {
 public:
  /// It may be shorter than `most`. `direction` is a unit vector.
  Course(const Figure& figure, const glm::dvec3& origin, const glm::dvec3& direction, double most)
      : origin_(origin), direction_(direction) {
    constexpr double greatest_climb = 16000;
    const double climb = std::abs(glm::dot(origin, direction)) * figure.per_radius;
    length_ = std::min(most, figure.radius * 0.01);
    if (climb * length_ > greatest_climb) length_ = greatest_climb / climb;
    const double third = std::max(length_, 1.0) * (1.0 / 3);
    std::array<double, 4> lines;
    std::array<double, 4> heights;
    for (int i = 0; i < 4; ++i) {
      const double range = i * third;
      std::tie(lines[i], heights[i]) = figure.plumb(
          origin.x + direction.x * range, origin.y + direction.y * range, origin.z + direction.z * range);
    }
    for (int i = 0; i < 4; ++i) terms_[i] = {lines[i], heights[i]};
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

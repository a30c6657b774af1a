#include "optics/distortion.h"

#include <algorithm>
#include <cmath>

namespace earthrise::optics {
namespace {

struct Bending {
  glm::dvec2 point;
  /// Of the point, by the ray.
  glm::dmat2 slope;
  /// The picture is neither mirrored nor turned over here.
  bool is_upright;
};

Bending bending_at(const Distortion& lens, glm::dvec2 ray) {
  const auto& [k1, k2, p1, p2, k3, k4, k5, k6] = lens.terms;
  const double x = ray.x;
  const double y = ray.y;
  const double s = x * x + y * y;
  const double under = 1 + s * (k4 + s * (k5 + s * k6));
  const double radial = (1 + s * (k1 + s * (k2 + s * k3))) / under;
  const double growth = (k1 + s * (2 * k2 + s * 3 * k3) - radial * (k4 + s * (2 * k5 + s * 3 * k6))) / under;
  const double shear = 2 * (x * y * growth + p1 * x + p2 * y);
  const glm::dmat2 slope(radial + 2 * x * x * growth + 2 * p1 * y + 6 * p2 * x, shear, shear,
                         radial + 2 * y * y * growth + 6 * p1 * y + 2 * p2 * x);
  return {{x * radial + 2 * p1 * x * y + p2 * (s + 2 * x * x),
           y * radial + p1 * (s + 2 * y * y) + 2 * p2 * x * y},
          slope,
          under > 0 && slope[0][0] > 0 && glm::determinant(slope) > 0};
}

}  // namespace

glm::dvec2 distorted(const Distortion& lens, glm::dvec2 ray) { return bending_at(lens, ray).point; }

// Newton's method, out from the axis in steps that are too short to leap a fold.
glm::dvec2 undistorted(const Distortion& lens, glm::dvec2 point) {
  constexpr int most_steps = 100;
  if (lens.is_none()) return point;
  glm::dvec2 ray(0);
  Bending here = bending_at(lens, ray);
  double share = 1;
  for (int n = 0; n < most_steps; ++n) {
    const double miss = glm::distance(here.point, point);
    if (miss <= 1e-13 * glm::length(point)) break;
    glm::dvec2 step = glm::inverse(here.slope) * (point - here.point);
    step *= share * std::min(0.25 * (1 + glm::length(ray)) / glm::length(step), 1.0);
    const Bending next = bending_at(lens, ray + step);
    if (next.is_upright && glm::distance(next.point, point) < miss) {
      ray += step;
      here = next;
      share = 1;
    } else {
      share /= 2;
    }
  }
  return ray;
}

bool sees(const Distortion& lens, glm::dvec2 point) {
  constexpr int steps = 200;
  const glm::dvec2 ray = undistorted(lens, point);
  if (!(glm::distance(distorted(lens, ray), point) <= 1e-9 * glm::length(point)) ||
      glm::length(ray) > std::tan(glm::radians(widest_ray)))
    return false;
  for (int n = 1; n < steps; ++n) {
    if (!bending_at(lens, ray * (static_cast<double>(n) / steps)).is_upright) return false;
  }
  return true;
}

}  // namespace earthrise::optics

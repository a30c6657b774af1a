#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

namespace earthrise::terrain {

/// The share of an evenly bright disc that shows over a level skyline. *Clearance* is the elevation of the
/// disc's centre minus that of the skyline, here in the same unit as `radius`.
[[nodiscard]] inline double visible_share(double clearance, double radius) {
  if (std::abs(clearance) >= radius) return clearance > 0 ? 1 : 0;
  const double x = clearance / radius;
  return std::clamp(0.5 + (x * std::sqrt(1 - x * x) + std::asin(x)) / std::numbers::pi, 0.0, 1.0);
}

}  // namespace earthrise::terrain

#pragma once

#include <numbers>

#include "terrain/fixture.h"

namespace earthrise::terrain {

inline constexpr double moon_radius = 1737400;
inline constexpr double sun_radius = glm::radians(0.2666);
inline constexpr double ridge_height = 3000;

/// On the Moon's equator, `metres` east of the ridge.
inline LatLon east_of_ridge(double metres) { return {0, glm::degrees(metres / moon_radius)}; }

/// In the west, so many degrees high at 50 km from the ridge.
inline glm::dvec3 ridge_sun(double degrees = 2.606) {
  return up_at({0, east_of_ridge(50e3).lon - 90 + degrees});
}

/// Degrees by which `ridge_sun()` clears the crest, from `height` metres over the plain.
inline double clearance_over_ridge(double metres, double height = 0) {
  const double angle = metres / moon_radius;
  const double crest = moon_radius + ridge_height;
  const double skyline = std::atan2(crest * std::cos(angle) - moon_radius - height, crest * std::sin(angle));
  return 2.606 + glm::degrees((50e3 - metres) / moon_radius - skyline);
}

/// The share of the Sun's disc that is over a level skyline, summed in strips.
inline double share_of_sun(double clearance_degrees) {
  constexpr int strips = 2000;
  double area = 0;
  for (int i = 0; i < strips; ++i) {
    const double y = (i + 0.5) * 2 / strips - 1;
    if (glm::radians(clearance_degrees) + y * sun_radius > 0) area += 2 * std::sqrt(1 - y * y) * 2 / strips;
  }
  return area / std::numbers::pi;
}

class TerrainShadow : public TerrainTest {
 public:
  /// A smooth Moon with a ridge along longitude 0, whose crest is a row of posts 303 m apart.
  Sources ridge(double half_width = 6000) {
    RasterSpec spec = degrees({-0.505, -2, 0.505, 2}, 0.01);
    spec.crs = "IAU_2015:30100";
    return {.rasters = {dem("ridge.tif", spec, [=](double lon, double) {
              return ridge_height * std::max(0.0, 1 - std::abs(glm::radians(lon)) * moon_radius / half_width);
            })}};
  }
};

}  // namespace earthrise::terrain

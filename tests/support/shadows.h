#pragma once
// Shadows on the Moon, by formulas and by brute force.

#include <numbers>

#include "geo/body.h"
#include "support/rasters.h"

namespace earthrise::testing {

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

/// Degrees by which the Sun clears a lunar raster, from small steps along the great circle.
inline double marched_clearance(const ReferenceDem& dem, const glm::dvec3& up, const glm::dvec3& sun) {
  const auto point = [&](const glm::dvec3& way) {
    const LatLon where = lat_lon_of(way);
    return way * (moon_radius + dem.bilinear(where.lat, where.lon, 0).value_or(0));
  };
  const glm::dvec3 start = point(up);
  const glm::dvec3 ahead = glm::normalize(sun - up * glm::dot(sun, up));
  const double elevation = std::asin(glm::dot(sun, up));
  double skyline = -1;
  for (double metres = 10; metres < 280e3 && skyline < elevation + sun_radius;
       metres += std::min(10 + metres / 50, 200.0)) {
    const double angle = metres / moon_radius;
    const glm::dvec3 offset = point(up * std::cos(angle) + ahead * std::sin(angle)) - start;
    skyline = std::max(skyline, std::asin(glm::dot(glm::normalize(offset), up)));
  }
  return glm::degrees(elevation - skyline);
}

/// A ridge along a meridian of a smooth Moon, whose crest is a row of posts 303 m apart.
inline std::filesystem::path write_ridge(const std::filesystem::path& file, double longitude,
                                         double half_width = 6000) {
  return write_dem(file,
                   {.width = 101,
                    .height = 400,
                    .crs = "IAU_2015:30100",
                    .bounds = {longitude - 0.505, -2, longitude + 0.505, 2}},
                   [=](double lon, double) {
                     return ridge_height * std::max(0.0, 1 - std::abs(glm::radians(lon - longitude)) *
                                                                 moon_radius / half_width);
                   });
}

}  // namespace earthrise::testing

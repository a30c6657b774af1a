#pragma once

#include "geo/pose.h"
#include "support/rasters.h"

namespace earthrise::testing {

/// The place so many metres north and east of another on the Moon.
inline LatLon lunar_step(const LatLon& from, double north, double east) {
  return lat_lon_of(glm::normalize(up_at(from) + planet_from_ned(from) * glm::dvec3(north, east, 0) /
                                                     moon.equatorial_radius));
}

/// A spherical bowl in level ground, 2 km wide and a fifth of that deep. It must lie near the equator.
inline std::filesystem::path write_lunar_bowl(const std::filesystem::path& path, const LatLon& middle) {
  constexpr double sphere = (1000.0 * 1000 + 400 * 400) / (2 * 400);
  const RasterSpec spec{400,
                        400,
                        "IAU_2015:30100",
                        {middle.lon - 0.05, middle.lat - 0.05, middle.lon + 0.05, middle.lat + 0.05}};
  return write_dem(path, spec, [&](double lon, double lat) {
    const double out =
        std::min(glm::distance(up_at({lat, lon}), up_at(middle)) * moon.equatorial_radius, 1000.0);
    return sphere - 400 - std::sqrt(sphere * sphere - out * out);
  });
}

/// The share of that bowl's sphere that it covers.
inline constexpr double lunar_bowl_share = 4 * 0.2 * 0.2 / (1 + 4 * 0.2 * 0.2);

}  // namespace earthrise::testing

#pragma once

#include "analysis/study.h"

namespace earthrise::analysis {

/// A place, and metres over the ground or the sea there.
struct Site {
  LatLon where;
  double mast = 0;
};

/// In the planet frame.
[[nodiscard]] glm::dvec3 eye_of(const query::Scene& scene, const Site& site);

/// Light, or radio.
struct Beam {
  /// The air bends it as if the planet were so many times as large.
  double refraction = 1;
  /// Metres. If above 0, 60% of the first Fresnel zone's radius must be clear.
  double wavelength = 0;

  /// Metres by which it runs over the straight line, so far along a path, and the radius of that zone.
  [[nodiscard]] double bulge(const Body& body, double along, double length) const;
  [[nodiscard]] double zone(double along, double length) const {
    return std::sqrt(std::max(wavelength * along * (1 - along / length), 0.0));
  }
};

inline constexpr double clear_share_of_zone = 0.6;

// Points are in the planet frame. These read from disk, and are safe from any thread.

[[nodiscard]] bool is_clear_between(const query::Scene& scene, const glm::dvec3& from, const glm::dvec3& to,
                                    const Beam& beam);
/// To a point in space, which the air also lifts if the beam has refraction.
[[nodiscard]] bool is_clear_to_space(const query::Scene& scene, const glm::dvec3& from, const glm::dvec3& to,
                                     const Beam& beam);

/// Degrees of elevation of the ground's edge, at even steps of azimuth from north.
struct Skyline {
  std::vector<double> elevations;

  [[nodiscard]] double at(double azimuth) const;
};

/// On the ground that queries meet, to about 0.01 degrees. Rocks and databases count within 300 m, and
/// entities not at all.
[[nodiscard]] Skyline skyline_of(const Study& study, const Site& site, int azimuths);

/// Warns once if ground beyond the data could stand over that site's skyline.
void warn_of_short_terrain(const Study& study, const Site& site);
/// Throws InputError if there are no heights at a site.
void require_data(const Study& study, const LatLon& where);

}  // namespace earthrise::analysis

#pragma once

#include <glm/glm.hpp>
#include <string_view>

namespace earthrise {

enum class BodyKind { earth, moon };

/// An ellipsoid of revolution. Its *planet frame* turns with it: metres from the centre, z to the north pole
/// and x to longitude 0.
struct Body {
  BodyKind kind;
  std::string_view name;
  double equatorial_radius;
  double polar_radius;
};

inline constexpr Body earth{BodyKind::earth, "Earth", 6378137.0, 6378137.0 * (1 - 1 / 298.257223563)};
inline constexpr Body moon{BodyKind::moon, "Moon", 1737400.0, 1737400.0};

/// Geodetic degrees, longitude east-positive.
struct LatLon {
  double lat = 0;
  double lon = 0;
};

/// A place and its height in metres above the ellipsoid.
struct Geodetic {
  LatLon where;
  double height = 0;
};

/// The ellipsoid's unit normal, in the planet frame. It names a place as well as latitude and longitude do,
/// with no pole and no antimeridian.
[[nodiscard]] glm::dvec3 up_at(const LatLon& where);
/// The inverse of `up_at`; longitude is in -180..180.
[[nodiscard]] LatLon lat_lon_of(const glm::dvec3& up);

[[nodiscard]] inline glm::dvec3 to_planet(const Body& body, const glm::dvec3& up, double height) {
  const double a2 = body.equatorial_radius * body.equatorial_radius;
  const double b2 = body.polar_radius * body.polar_radius;
  const glm::dvec3 stretched = up * glm::dvec3(a2, a2, b2);
  return stretched / std::sqrt(glm::dot(stretched, up)) + up * height;
}
[[nodiscard]] glm::dvec3 to_planet(const Body& body, const Geodetic& place);
[[nodiscard]] Geodetic to_geodetic(const Body& body, const glm::dvec3& position);

}  // namespace earthrise

#include "geo/body.h"

#include <cmath>

namespace earthrise {

glm::dvec3 up_at(const LatLon& where) {
  const double lat = glm::radians(where.lat);
  const double lon = glm::radians(where.lon);
  return {std::cos(lat) * std::cos(lon), std::cos(lat) * std::sin(lon), std::sin(lat)};
}

LatLon lat_lon_of(const glm::dvec3& up) {
  return {glm::degrees(std::atan2(up.z, std::sqrt(up.x * up.x + up.y * up.y))),
          glm::degrees(std::atan2(up.y, up.x))};
}

glm::dvec3 to_planet(const Body& body, const Geodetic& place) {
  return to_planet(body, up_at(place.where), place.height);
}

// Bowring's iteration on the parametric latitude; three rounds reach rounding error at any height.
Geodetic to_geodetic(const Body& body, const glm::dvec3& position) {
  const double a = body.equatorial_radius;
  const double b = body.polar_radius;
  const double from_axis = std::hypot(position.x, position.y);
  double parametric = std::atan2(a * position.z, b * from_axis);
  double lat = 0;
  for (int round = 0; round < 3; ++round) {
    lat = std::atan2(position.z + (a * a - b * b) / b * std::pow(std::sin(parametric), 3),
                     from_axis - (a * a - b * b) / a * std::pow(std::cos(parametric), 3));
    parametric = std::atan2(b * std::sin(lat), a * std::cos(lat));
  }
  const LatLon where{glm::degrees(lat), glm::degrees(std::atan2(position.y, position.x))};
  const glm::dvec3 up = up_at(where);
  return {where, glm::dot(position - to_planet(body, up, 0), up)};
}

}  // namespace earthrise

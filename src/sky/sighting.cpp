#include "sky/sighting.h"

#include <cmath>

#include "geo/pose.h"

namespace earthrise::sky {

Sighting sight(const Body& body, const Geodetic& from, const glm::dvec3& target) {
  const glm::dvec3 ned = glm::conjugate(planet_from_ned(from.where)) * (target - to_planet(body, from));
  return {std::fmod(glm::degrees(std::atan2(ned.y, ned.x)) + 360, 360),
          glm::degrees(std::atan2(-ned.z, std::hypot(ned.x, ned.y))), glm::length(ned)};
}

}  // namespace earthrise::sky

#include "geo/pose.h"

#include <cmath>

namespace earthrise {
namespace {

glm::dquat turn(double degrees, const glm::dvec3& axis) {
  return glm::angleAxis(glm::radians(degrees), axis);
}

}  // namespace

glm::dquat planet_from_ned(const LatLon& where) {
  return turn(where.lon, {0, 0, 1}) * turn(-90 - where.lat, {0, 1, 0});
}

glm::dquat ned_from_body(const Attitude& attitude) {
  return turn(attitude.heading, {0, 0, 1}) * turn(attitude.pitch, {0, 1, 0}) * turn(attitude.roll, {1, 0, 0});
}

Pose make_pose(const Body& body, const Geodetic& place, const Attitude& attitude) {
  return {to_planet(body, place), planet_from_ned(place.where) * ned_from_body(attitude)};
}

Attitude attitude_of(const Body& body, const Pose& pose) {
  const LatLon where = to_geodetic(body, pose.position).where;
  return attitude_of(glm::conjugate(planet_from_ned(where)) * pose.parent_from_body);
}

Pose between(const Pose& from, const Pose& to, double share) {
  return {from.position + (to.position - from.position) * share,
          glm::normalize(glm::slerp(from.parent_from_body, to.parent_from_body, share))};
}

Attitude attitude_of(const glm::dquat& ned_from_body) {
  const glm::dmat3 axes = glm::mat3_cast(ned_from_body);
  const glm::dvec3 forward = axes[0];
  const glm::dvec3 right = axes[1];
  const double level = std::hypot(forward.x, forward.y);
  const bool vertical = level < 1e-9;
  const double heading =
      glm::degrees(vertical ? std::atan2(-right.x, right.y) : std::atan2(forward.y, forward.x));
  return {heading < -1e-9 ? heading + 360 : std::abs(heading), glm::degrees(std::atan2(-forward.z, level)),
          vertical ? 0 : glm::degrees(std::atan2(right.z, axes[2].z))};
}

}  // namespace earthrise

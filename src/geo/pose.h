#pragma once

#include <glm/gtc/quaternion.hpp>

#include "geo/body.h"

namespace earthrise {

/// Degrees, applied in this order: heading clockwise from true north, pitch nose up, roll right wing down.
struct Attitude {
  double heading = 0;
  double pitch = 0;
  double roll = 0;
};

/// Where body axes (x forward, y right, z down) lie in a parent frame, which is the planet's unless said
/// otherwise.
struct Pose {
  glm::dvec3 position{0};
  glm::dquat parent_from_body{1, 0, 0, 0};

  [[nodiscard]] glm::dvec3 to_parent(const glm::dvec3& in_body) const {
    return position + parent_from_body * in_body;
  }
};

/// The local north, east and down axes.
[[nodiscard]] glm::dquat planet_from_ned(const LatLon& where);
[[nodiscard]] glm::dquat ned_from_body(const Attitude& attitude);

[[nodiscard]] Pose make_pose(const Body& body, const Geodetic& place, const Attitude& attitude);
/// Heading is in 0..360. Looking straight up or down, roll is 0.
[[nodiscard]] Attitude attitude_of(const Body& body, const Pose& pose);
[[nodiscard]] Attitude attitude_of(const glm::dquat& ned_from_body);

/// A share of the way from one to the other, by the shorter turn. It may be beyond 0..1.
[[nodiscard]] Pose between(const Pose& from, const Pose& to, double share);

}  // namespace earthrise

#pragma once

#include "geo/pose.h"

namespace earthrise::link::cigi {

/// About the origin of its pose. It has half sizes or a radius, never both.
struct BoxOrBall {
  Pose pose;
  glm::dvec3 half{0};
  double radius = 0;
};

/// Touching counts.
[[nodiscard]] bool overlap(const BoxOrBall& a, const BoxOrBall& b);

}  // namespace earthrise::link::cigi

#pragma once

#include "geo/body.h"

namespace earthrise::sky {

/// Degrees clockwise from true north and above the level, and metres.
struct Sighting {
  double azimuth = 0;
  double elevation = 0;
  double range = 0;
};

/// Of `target`, which is in the planet frame. At a pole, north is along the place's own meridian.
[[nodiscard]] Sighting sight(const Body& body, const Geodetic& from, const glm::dvec3& target);

}  // namespace earthrise::sky

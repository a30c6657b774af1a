#pragma once

#include <vector>

#include "features/weather.h"
#include "geo/body.h"

namespace earthrise::features {

struct Flash {
  /// In the cloud, in the planet frame.
  glm::dvec3 position;
  /// From 0 to 1.
  double strength;
  /// Metres from there down to sea level; 0 if it stays in the cloud.
  double drop;
  uint32_t seed;
};

/// The brightest within some 20 km of a place, at a run time in seconds. Each part of the planet has its own.
[[nodiscard]] std::optional<Flash> flash_near(const std::vector<Layer>& layers, const LatLon& where,
                                              double time);

/// The channel of a flash, and its branches.
struct BoltPiece {
  glm::dvec3 from;
  glm::dvec3 to;
  double strength;
};
[[nodiscard]] std::vector<BoltPiece> bolt_of(const Flash& flash);

}  // namespace earthrise::features

#pragma once

#include <span>
#include <stop_token>
#include <vector>

#include "terrain/ground.h"

namespace earthrise::terrain {

struct Receiver {
  /// In the planet frame. A point under the visible surface counts as lying on it.
  glm::dvec3 position{0};
  /// A point of drawn terrain, which is put back on the true surface whatever its height.
  bool on_ground = false;
};

/// For each receiver, the share of a distant disc that the terrain leaves visible, traced on the ground at
/// full resolution. `light` is a unit vector in the planet frame, and `angular_radius` is in radians.
/// A receiver that is not finite gets NaN. Reads from disk, on all cores; empty if a stop is requested.
[[nodiscard]] std::vector<float> visible_fractions(const Ground& ground, std::span<const Receiver> receivers,
                                                   const glm::dvec3& light, double angular_radius,
                                                   const std::stop_token& stop = {});

}  // namespace earthrise::terrain

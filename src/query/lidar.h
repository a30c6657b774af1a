#pragma once

#include "query/rays.h"
#include "world/fittings.h"

namespace earthrise::query {

/// A return, in the lidar's own axes: x forward, y right and z down.
struct Echo {
  glm::dvec3 point{0};
  /// From 0 to 1: the cosine of incidence, times what the air leaves on the way out and back.
  double intensity = 0;
  /// 1 for the ground, and otherwise an entity's.
  uint32_t label = 1;
};

struct Scan {
  /// The lidar's, in the planet frame.
  Pose pose;
  double range = 0;
  /// Row by row from the top. Rays that meet nothing have none.
  std::vector<Echo> echoes;
};

[[nodiscard]] double range_of(const command::Lidar& lidar);

/// All its rays at one instant. It does not see its own carrier. Throws InputError if there is no such lidar,
/// or that has no place.
[[nodiscard]] Scan scan_with(const Scene& scene, const std::string& lidar);

/// x, y, z, intensity and label of each.
[[nodiscard]] std::vector<double> numbers_of(const Scan& scan);

}  // namespace earthrise::query

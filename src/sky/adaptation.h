#pragma once

#include "sky/daylight.h"

namespace earthrise::sky {

/// What an eye has around it besides the sky.
struct Vicinity {
  /// Lux of other light, all around.
  double lamps = 0;
  /// Degrees by which the key light stands over the terrain's skyline.
  double clearance = 90;
  /// The share of the natural light that the eye expects under cloud.
  double under_cloud = 1;
};

/// The lux that an eye is adapted to. It depends on where the eye is, and never on where it looks. Adaptation
/// is partial, so dusk looks darker than noon, and night darker still.
[[nodiscard]] double adapted_illuminance(const Body& body, const Atmosphere& air, const Daylight& daylight,
                                         const glm::dvec3& eye, const Vicinity& vicinity);

}  // namespace earthrise::sky

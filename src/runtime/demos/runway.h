#pragma once

#include "runtime/demos/demo.h"

// A made-up runway. It lies on the floor of Powell Valley, and points to the winter sunset.
namespace earthrise::runtime {

inline constexpr LatLon threshold{36.6142, -84.1917};
inline constexpr double runway_height = 327;

/// From metres along the runway and to its right, to metres north and east of its threshold.
[[nodiscard]] glm::dvec2 from_runway(double along, double right);

/// With its apron, a village and the woods around. Its lights are at a step from 1 to 5.
void add_airfield(scene::Scene& scene, int step);

}  // namespace earthrise::runtime

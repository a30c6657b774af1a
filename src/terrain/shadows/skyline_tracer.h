#pragma once

#include "terrain/shadows/relief.h"
#include "terrain/shadows/sunlight.h"

namespace earthrise::terrain {

/// Radians by which a distant light stands over the skyline of the ground at full resolution, held within
/// `limit` either side of 0. The smaller the limit, the sooner it is known. `relief` has the `bilinear`
/// filter, and what it has cached makes no difference. Reads from disk.
[[nodiscard]] double trace_clearance(ReliefReader& relief, const Receiver& receiver, const glm::dvec3& light,
                                     double limit);

}  // namespace earthrise::terrain

#pragma once

#include <array>
#include <glm/glm.hpp>

namespace earthrise::terrain {

class ReliefReader;

/// Degrees of elevation of the skyline towards a distant light, from `position` (planet frame) and from one,
/// two and three thirds of `height` above it. It sees the ground as clearance maps do, so it may be too low
/// where it is more than `sure_clearance` from the light. Reads from disk.
[[nodiscard]] std::array<float, 4> skyline_from(ReliefReader& relief, const glm::dvec3& position,
                                                double height, const glm::dvec3& light);

}  // namespace earthrise::terrain

#pragma once

#include "terrain/shadows/sweep.h"

namespace earthrise::terrain {

/// `sweep_clearances` on a moonscape. Each place has the four numbers of a ClearanceMap's texel: the first
/// in degrees, and the others from 0 to 1.
[[nodiscard]] Grid<glm::vec4> sweep_with_rocks(ReliefReader& relief, const Fan& fan, glm::i64vec2 first,
                                               glm::ivec2 size);

}  // namespace earthrise::terrain

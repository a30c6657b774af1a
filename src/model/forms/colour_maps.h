#pragma once

#include <array>

#include "model/forms/design.h"

namespace earthrise::model {

/// Linear. `share` is clamped to 0..1.
[[nodiscard]] glm::vec3 mapped_colour(ColourMap map, float share);
/// The same in sRGB.
[[nodiscard]] std::array<uint8_t, 3> mapped_ink(ColourMap map, double share);

}  // namespace earthrise::model

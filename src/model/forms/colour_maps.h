#pragma once

#include "model/forms/design.h"

namespace earthrise::model {

/// Linear. `share` is clamped to 0..1.
[[nodiscard]] glm::vec3 mapped_colour(ColourMap map, float share);

}  // namespace earthrise::model

#pragma once

#include "media/image.h"

namespace earthrise::render {

/// A repeating texture of pits, clods and grains, 512 texels wide, with all its mipmaps. Red, green and blue
/// give the tangent of the skyline from each texel: the parts that go with the x and y of a direction, and
/// the rest. Alpha is a tone. In each mipmap both have a mean of 128 and a standard deviation of 32.
[[nodiscard]] std::vector<media::Image> soil_mipmaps();

}  // namespace earthrise::render

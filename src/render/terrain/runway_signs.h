#pragma once

#include <string_view>

#include "media/image.h"

namespace earthrise::render {

/// Sixteen cells in a row, each 64 by 128 texels: the digits, and then L, C and R.
[[nodiscard]] media::Image runway_signs();

/// The cells of a designator's two digits and its letter, from the low byte. An empty cell stands for none.
[[nodiscard]] uint32_t signs_of(std::string_view designator);

}  // namespace earthrise::render

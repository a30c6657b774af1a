#pragma once

#include <cstdint>
#include <vector>

namespace earthrise::render {

inline constexpr int noise_side = 64;

/// Half floats that repeat along each axis: round heaps in three sizes, of which the widest come four to a
/// side. Their values are spread as Gauss's are, so any share of them can be cut off.
[[nodiscard]] std::vector<uint16_t> noise_volume();

}  // namespace earthrise::render

#pragma once

#include <cstdint>
#include <vector>

// Made-up towns and villages, on a repeating texture of 16 by 16 cells of a *lattice*. A place (x, y) on the
// chart is (x + y / 2, y) there, so the lattice is one of triangles. Towns stand at its corners, and highways
// run along their sides.
namespace earthrise::render {

inline constexpr int settlements_side = 1024;

/// All mipmaps, with four half floats in a texel. These are the light where the night map's value is 1/4,
/// 1/2, 3/4 and 1: from lone villages to a city with parks. The mean of each is 1. It takes a while.
[[nodiscard]] std::vector<uint64_t> settlement_mipmaps();

}  // namespace earthrise::render

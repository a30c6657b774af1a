#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/hash.h"
#include "terrain/cube.h"

namespace earthrise::terrain {

/// A well-mixed function of three integers and a seed.
[[nodiscard]] inline uint32_t hash_of(glm::ivec3 point, uint32_t seed) {
  const glm::uvec3 bits(point);
  return mixed_bits(bits.x * 0x9e3779b1U ^ bits.y * 0x85ebca77U ^ bits.z * 0xc2b2ae3dU ^ seed * 0x27d4eb2fU);
}

/// A square grid in a tile's 0..1 coordinates, as for `patch_of_tile`.
struct TileGrid {
  TileKey key;
  double first;
  double step;
  int side;
};

/// One octave of smooth noise with a standard deviation near 1, whose cells are the tiles of `level`.
/// It depends only on the place and the seed, and is continuous across the faces of the cube.
void noise_octave(const TileGrid& grid, int level, uint32_t seed, std::vector<float>& out);

/// For each place of a grid, the weights of the four ways that a streak can run: along x, and so on by 45
/// degrees.
using Streaks = std::array<std::vector<float>, 4>;
/// `directions` are in the grid's own axes, and of any length.
[[nodiscard]] Streaks streaks_along(const std::vector<glm::vec2>& directions);

/// As `noise_octave`, but drawn out into streaks.
void streaked_octave(const TileGrid& grid, int level, uint32_t seed, const Streaks& streaks,
                     std::vector<float>& out);

}  // namespace earthrise::terrain

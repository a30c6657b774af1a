#pragma once

#include "terrain/tiles/tile.h"

// The part of a tile's mesh that all tiles share. A skirt hangs from the border, to close the gaps of a pixel
// or so between tiles of different detail.
namespace earthrise::render {

inline constexpr int tile_vertices = terrain::mesh_side * terrain::mesh_side + 4 * terrain::mesh_cells;

/// For each vertex on the device: column, row, density, and 1 on a skirt's hem. They are in order of density,
/// so that a coarse mesh reads a short run of them.
[[nodiscard]] std::vector<glm::u8vec4> grid_vertices();

struct GridIndices {
  std::vector<uint16_t> indices;
  /// For each density, where each block's triangles start, and then their end.
  std::array<std::array<uint32_t, terrain::block_count + 1>, terrain::max_density + 1> starts{};
};

[[nodiscard]] GridIndices grid_indices();

}  // namespace earthrise::render

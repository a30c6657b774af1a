#pragma once

#include "terrain/tiles/tile.h"

// The part of a tile's mesh that all tiles share. A skirt hangs from the border, to close the gaps of a pixel
// or so between tiles of different detail; the vertices of its hem follow the grid's.
namespace earthrise::render {

inline constexpr int hem_vertices = 4 * terrain::mesh_cells;
inline constexpr int tile_vertices = terrain::mesh_side * terrain::mesh_side + hem_vertices;

/// The grid vertex over a vertex of the hem, which runs counter-clockwise seen from above.
[[nodiscard]] int vertex_over_hem(int hem);

/// For each vertex: column, row, density, and 1 on the hem.
[[nodiscard]] std::vector<glm::u8vec4> grid_vertices();

struct GridIndices {
  std::vector<uint16_t> indices;
  /// Where each density's triangles start, and then their end.
  std::array<uint32_t, terrain::max_density + 2> starts{};
};

[[nodiscard]] GridIndices grid_indices();

}  // namespace earthrise::render

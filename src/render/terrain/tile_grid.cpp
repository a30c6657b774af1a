#include "render/terrain/tile_grid.h"

#include <algorithm>

namespace earthrise::render {

using terrain::mesh_cells;
using terrain::mesh_side;

std::vector<glm::u8vec4> grid_vertices() {
  std::vector<glm::u8vec4> vertices;
  for (int j = 0; j < mesh_side; ++j) {
    for (int i = 0; i < mesh_side; ++i) {
      vertices.emplace_back(i, j, terrain::density_of_vertex(i, j), 0);
      if (i % mesh_cells == 0 || j % mesh_cells == 0)
        vertices.emplace_back(i, j, terrain::density_of_vertex(i, j), 1);
    }
  }
  std::ranges::stable_sort(vertices, {}, [](const glm::u8vec4& vertex) { return vertex.z; });
  return vertices;
}

GridIndices grid_indices() {
  const auto slot = [](glm::ivec2 at, int hem) { return (at.y * mesh_side + at.x) * 2 + hem; };
  std::vector<uint16_t> numbers(size_t{2} * mesh_side * mesh_side);
  uint16_t next = 0;
  for (const glm::u8vec4& vertex : grid_vertices()) numbers[slot(glm::ivec2(vertex), vertex.w)] = next++;

  GridIndices grid;
  const auto quad = [&](int a, int b, int c, int d) {
    for (const int corner : {a, b, c, a, c, d}) grid.indices.push_back(numbers[corner]);
  };
  const auto cell = [&](glm::ivec2 at, int stride) {
    const std::array<glm::ivec2, 4> corners{at, at + glm::ivec2(stride, 0), at + stride,
                                            at + glm::ivec2(0, stride)};
    quad(slot(corners[0], 0), slot(corners[1], 0), slot(corners[2], 0), slot(corners[3], 0));
    for (int side = 0; side < 4; ++side) {
      const glm::ivec2 from = corners[side];
      const glm::ivec2 to = corners[(side + 1) % 4];
      const bool on_border = (side % 2 == 0 ? from.y : from.x) % mesh_cells == 0;
      if (on_border) quad(slot(from, 1), slot(to, 1), slot(to, 0), slot(from, 0));
    }
  };
  for (int density = 0; density <= terrain::max_density; ++density) {
    const int stride = mesh_cells >> density;
    for (int block = 0; block < terrain::block_count; ++block) {
      grid.starts[density][block] = grid.indices.size();
      const glm::ivec2 corner = terrain::corner_of_block(block);
      for (int j = corner.y; j < corner.y + terrain::block_cells && corner % stride == glm::ivec2(0);
           j += stride) {
        for (int i = corner.x; i < corner.x + terrain::block_cells; i += stride) cell({i, j}, stride);
      }
    }
    grid.starts[density].back() = grid.indices.size();
  }
  return grid;
}

}  // namespace earthrise::render

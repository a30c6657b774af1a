#include "render/terrain/tile_grid.h"

namespace earthrise::render {

using terrain::mesh_cells;
using terrain::mesh_side;

int vertex_over_hem(int hem) {
  const int along = hem % mesh_cells;
  const std::array<glm::ivec2, 4> sides{
      {{along, 0}, {mesh_cells, along}, {mesh_cells - along, mesh_cells}, {0, mesh_cells - along}}};
  const glm::ivec2 vertex = sides[hem / mesh_cells];
  return vertex.y * mesh_side + vertex.x;
}

std::vector<glm::u8vec4> grid_vertices() {
  std::vector<glm::u8vec4> vertices;
  vertices.reserve(tile_vertices);
  for (int index = 0; index < tile_vertices; ++index) {
    const int hem = index - mesh_side * mesh_side;
    const int vertex = hem < 0 ? index : vertex_over_hem(hem);
    const int i = vertex % mesh_side;
    const int j = vertex / mesh_side;
    vertices.emplace_back(i, j, terrain::density_of_vertex(i, j), hem < 0 ? 0 : 1);
  }
  return vertices;
}

GridIndices grid_indices() {
  // Narrow bands let a driver's small vertex cache serve each vertex twice.
  constexpr int band_cells = 12;
  GridIndices grid;
  const auto quad = [&](int a, int b, int c, int d) {
    for (const int index : {a, b, c, a, c, d}) grid.indices.push_back(index);
  };
  for (int density = 0; density <= terrain::max_density; ++density) {
    const int stride = mesh_cells >> density;
    for (int band = 0; band < mesh_cells; band += band_cells * stride) {
      for (int j = 0; j < mesh_cells; j += stride) {
        for (int i = band; i < std::min(mesh_cells, band + band_cells * stride); i += stride) {
          const int first = j * mesh_side + i;
          quad(first, first + stride, first + stride * (mesh_side + 1), first + stride * mesh_side);
        }
      }
    }
    for (int hem = 0; hem < hem_vertices; hem += stride) {
      const int next = (hem + stride) % hem_vertices;
      quad(mesh_side * mesh_side + hem, mesh_side * mesh_side + next, vertex_over_hem(next),
           vertex_over_hem(hem));
    }
    grid.starts[density + 1] = grid.indices.size();
  }
  return grid;
}

}  // namespace earthrise::render

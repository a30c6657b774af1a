#pragma once

#include <algorithm>

#include "terrain/tiles/tile.h"

namespace earthrise::terrain {

/// On the mesh of a density, whose cells are cut along their rising diagonals.
template <class Value>
[[nodiscard]] Value on_mesh(const Tile& tile, int density, glm::vec2 place, Value TileVertex::* value) {
  const int stride = mesh_cells >> density;
  const glm::vec2 at = place * static_cast<float>(1 << density);
  const glm::ivec2 cell = glm::min(glm::ivec2(at), (1 << density) - 1);
  const glm::vec2 part = at - glm::vec2(cell);
  const TileVertex* first = &tile.vertices[(cell.y * mesh_side + cell.x) * stride];
  const Value corner = first[part.x > part.y ? stride : stride * mesh_side].*value;
  return first->*value + (corner - first->*value) * std::max(part.x, part.y) +
         (first[stride * (mesh_side + 1)].*value - corner) * std::min(part.x, part.y);
}

}  // namespace earthrise::terrain

#pragma once

#include <glm/glm.hpp>
#include <vector>

namespace earthrise::terrain {

/// Cells in rows.
template <class Cell>
struct Grid {
  glm::ivec2 size{0};
  std::vector<Cell> cells;

  Grid() = default;
  explicit Grid(glm::ivec2 extent, const Cell& value = Cell())
      : size(extent), cells(static_cast<size_t>(extent.x) * extent.y, value) {}

  [[nodiscard]] Cell& at(int x, int y) { return cells[static_cast<size_t>(y) * size.x + x]; }
  [[nodiscard]] const Cell& at(int x, int y) const { return cells[static_cast<size_t>(y) * size.x + x]; }
  [[nodiscard]] bool holds(int x, int y) const { return x >= 0 && y >= 0 && x < size.x && y < size.y; }
  [[nodiscard]] size_t bytes() const { return sizeof(*this) + cells.size() * sizeof(Cell); }

  /// Interpolates between the cells as `Value`s; the edge cells go on for ever.
  template <class Value>
  [[nodiscard]] Value bilinear(glm::dvec2 point) const {
    point = glm::clamp(point, glm::dvec2(0), glm::dvec2(size - 1));
    const glm::ivec2 low(point);
    const glm::ivec2 high = glm::min(low + 1, size - 1);
    const glm::vec2 part(point - glm::dvec2(low));
    return glm::mix(glm::mix(Value(at(low.x, low.y)), Value(at(high.x, low.y)), part.x),
                    glm::mix(Value(at(low.x, high.y)), Value(at(high.x, high.y)), part.x), part.y);
  }
};

}  // namespace earthrise::terrain

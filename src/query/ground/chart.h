#pragma once

#include <array>

#include "terrain/surface/layers.h"

namespace earthrise::query {

/// A square of a quadtree on the cube. Unlike a tile's, its sides are evenly spaced on the face, so that
/// finding it takes no angle. *Local* coordinates are -1..1 across it.
class Square {
 public:
  static constexpr int deepest_level = 28;

  explicit Square(const terrain::TileKey& key);

  /// `line` is an up direction of any length. These are the local coordinates times z.
  [[nodiscard]] glm::dvec3 project(const glm::dvec3& line) const { return line * axes_; }
  [[nodiscard]] glm::dvec2 local_of(const glm::dvec3& line) const {
    const glm::dvec3 projected = project(line);
    return glm::dvec2(projected) / projected.z;
  }
  /// The gradient with respect to `line` of something that has this gradient in local coordinates.
  [[nodiscard]] glm::dvec3 gradient(const glm::dvec3& line, glm::dvec2 local, glm::dvec2 rise) const {
    return axes_ * glm::dvec3(rise, -glm::dot(rise, local)) / glm::dot(line, axes_[2]);
  }
  [[nodiscard]] glm::dvec3 up_at(glm::dvec2 local) const {
    return glm::normalize(line_from_local_ * glm::dvec3(local, 1));
  }
  [[nodiscard]] terrain::Cap extent() const;

 private:
  glm::dmat3 axes_;
  glm::dmat3 line_from_local_;
};

/// The key of the deepest level under a finite up direction of any length.
[[nodiscard]] inline terrain::TileKey deepest_key_of(const glm::dvec3& line) {
  constexpr int side = 1 << Square::deepest_level;
  const auto key = [](int axis, double x, double y, double z) {
    const double scale = (side / 2.0) / z;
    return terrain::TileKey{z > 0 ? axis : axis + 3, Square::deepest_level,
                            std::min(static_cast<int>(x * scale + side / 2.0), side - 1),
                            std::min(static_cast<int>(y * std::abs(scale) + side / 2.0), side - 1)};
  };
  const glm::dvec3 size = glm::abs(line);
  if (size.x >= std::max(size.y, size.z)) return key(0, line.y, line.z, line.x);
  return size.y >= size.z ? key(1, line.z, line.x, line.y) : key(2, line.x, line.y, line.z);
}

/// A lattice over a square, and a little beyond it. The posts have whole coordinates, from 0.
struct Chart {
  /// Local coordinates up to this are on the lattice.
  static constexpr double reach = 1.03;
  static constexpr int most_cells = 240;

  /// Of local x to the power `i % 3` times local y to the power `i / 3`.
  std::array<glm::dvec2, 9> terms{};
  glm::ivec2 cells{0};
  /// Metres across the square, and at most across a cell's diagonal.
  double width = 0;
  double diagonal = 0;

  [[nodiscard]] glm::dvec2 post_at(glm::dvec2 local) const {
    return row(0, local.x) + (row(3, local.x) + row(6, local.x) * local.y) * local.y;
  }
  /// The derivatives of `post_at`.
  [[nodiscard]] glm::dmat2 slopes_at(glm::dvec2 local) const {
    const auto slope = [&](int first) { return terms[first + 1] + terms[first + 2] * (2 * local.x); };
    return {slope(0) + (slope(3) + slope(6) * local.y) * local.y,
            row(3, local.x) + row(6, local.x) * (2 * local.y)};
  }
  [[nodiscard]] glm::dvec2 local_at(glm::dvec2 post) const;

 private:
  [[nodiscard]] glm::dvec2 row(int first, double x) const {
    return terms[first] + (terms[first + 1] + terms[first + 2] * x) * x;
  }
};

/// Its lines include those between the posts of the finest raster there, wherever a polynomial can follow
/// them. Absent if the square is too large for one lattice. Reads from disk.
[[nodiscard]] std::optional<Chart> make_chart(const terrain::Layers& layers, const terrain::TileKey& key);

[[nodiscard]] bool is_inlay(const terrain::Layers& layers, const terrain::Raster* source);

}  // namespace earthrise::query

#pragma once

#include "terrain/shadows/relief.h"

namespace earthrise::terrain {

/// A level frame at the middle of a tile, whose x axis points towards a light.
struct LitFrame {
  LitFrame(const Body& body, const TileKey& of, const glm::dvec3& to_light);

  TileKey key;
  glm::dvec3 light;
  double radius;
  glm::dmat3 axes;
  /// From steps in the tile's 0..1.
  glm::dmat2 metres_from_tile;
};

/// The ground around a tile at one level of pages, and how the Sun's disc falls on it. It is flat: the
/// body's curve is left to the user.
class LitGround {
 public:
  /// It covers the tile's square from `-margin` to 1 + `margin`, and `reach` metres more. Heights are above
  /// `base`. Reads from disk.
  LitGround(ReliefReader& relief, const LitFrame& frame, int level, double margin, double reach, double base);

  /// Its own coordinates, for a point in the tile's 0..1 and for a step in metres.
  [[nodiscard]] glm::vec2 place_of(glm::dvec2 in_tile) const { return in_tile * scale_ + corner_; }
  [[nodiscard]] glm::vec2 step_of(glm::vec2 metres) const { return cells_from_metres_ * metres; }

  [[nodiscard]] float height_at(glm::vec2 place) const { return between(heights_, place); }
  /// The gradient; the light's cosine there; and that cosine times the albedo and the share of the disc that
  /// shows.
  [[nodiscard]] glm::vec4 face_at(glm::vec2 place) const { return between(faces_, place); }
  /// In the box between two places.
  [[nodiscard]] float highest_between(glm::vec2 low, glm::vec2 high) const;

 private:
  template <class Cell>
  [[nodiscard]] static Cell between(const Grid<Cell>& grid, glm::vec2 place) {
    const glm::ivec2 corner(place);
    const glm::vec2 part = place - glm::vec2(corner);
    const Cell* upper = &grid.at(corner.x, corner.y);
    const Cell* lower = upper + grid.size.x;
    const Cell left = upper[0] + (lower[0] - upper[0]) * part.y;
    return left + (upper[1] + (lower[1] - upper[1]) * part.y - left) * part.x;
  }

  double scale_;
  glm::dvec2 corner_{0};
  glm::mat2 cells_from_metres_;
  Grid<float> heights_;
  Grid<glm::vec4> faces_;
};

}  // namespace earthrise::terrain

#pragma once

#include <compare>
#include <cstdint>

#include "geo/body.h"

namespace earthrise::terrain {

/// A square of the cube-sphere quadtree. Each face is cut into 2^level by 2^level tiles, at equal angles.
struct TileKey {
  int face = 0;
  int level = 0;
  int x = 0;
  int y = 0;

  auto operator<=>(const TileKey&) const = default;
  /// Bit 0 of `quarter` picks the half in x, and bit 1 in y.
  [[nodiscard]] TileKey child(int quarter) const {
    return {face, level + 1, 2 * x + (quarter & 1), 2 * y + (quarter >> 1)};
  }
};

inline constexpr int face_count = 6;

/// Columns: the directions of a face's x and y, and its outward normal. Right-handed, in the planet frame.
[[nodiscard]] glm::dmat3 face_axes(int face);

/// Where on the cube's face (-1..1) a fraction `along` of the tile numbered `index` lies.
[[nodiscard]] double face_coordinate(int level, int index, double along);

/// The up direction at a point of a tile, whose corners are (0, 0) and (1, 1).
[[nodiscard]] glm::dvec3 up_in_tile(const TileKey& key, glm::dvec2 point);

/// Metres along the side of the largest tile of a level.
[[nodiscard]] double tile_size(const Body& body, int level);

/// Columns: two level directions, the first towards the face's x, and `up`. Normals are stored in this frame.
[[nodiscard]] inline glm::dmat3 tangent_frame(const glm::dvec3& face_x, const glm::dvec3& up) {
  const glm::dvec3 x = glm::normalize(face_x - up * glm::dot(face_x, up));
  return {x, glm::cross(up, x), up};
}

}  // namespace earthrise::terrain

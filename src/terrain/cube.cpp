#include "terrain/cube.h"

#include <cmath>
#include <numbers>

namespace earthrise::terrain {

glm::dmat3 face_axes(int face) {
  const double sign = face < 3 ? 1 : -1;
  glm::dmat3 axes(0);
  axes[0][(face + 1) % 3] = sign;
  axes[1][(face + 2) % 3] = 1;
  axes[2][face % 3] = sign;
  return axes;
}

double face_coordinate(int level, int index, double along) {
  return std::tan((std::ldexp(index + along, 1 - level) - 1) * std::numbers::pi / 4);
}

glm::dvec3 up_in_tile(const TileKey& key, glm::dvec2 point) {
  const glm::dvec3 on_face(face_coordinate(key.level, key.x, point.x),
                           face_coordinate(key.level, key.y, point.y), 1);
  return face_axes(key.face) * glm::normalize(on_face);
}

double tile_size(const Body& body, int level) {
  return std::ldexp(body.equatorial_radius * std::numbers::pi / 2, -level);
}

}  // namespace earthrise::terrain

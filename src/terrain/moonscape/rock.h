#pragma once

#include <array>
#include <cstdint>
#include <glm/glm.hpp>
#include <vector>

namespace earthrise::terrain {

/// Triangles are counter-clockwise from outside.
struct RockMesh {
  std::vector<glm::vec3> positions;
  std::vector<glm::vec3> normals;
  std::vector<uint32_t> indices;
};

inline constexpr int own_rock_shapes = 40;

/// A rock of radius 1 about its origin, with z up.
struct RockShape {
  /// The coarsest first. The last is the rock itself.
  std::array<RockMesh, 6> levels;
  /// A few of its outermost points.
  std::vector<glm::vec3> hull;
  /// Of a ball that holds it.
  float radius = 1;
};

/// Its own shapes, and then the models.
[[nodiscard]] std::vector<RockShape> make_rock_shapes(const std::vector<RockMesh>& models);

/// All of a rock but its place.
struct RockForm {
  /// Metres, as seen from above.
  float diameter = 1;
  /// The level way that its x axis points, in the `tangent_frame` of its cube face.
  glm::vec2 facing{1, 0};
  /// Gives its proportions, lean, depth and tone; 0 keeps those of its shape, and buries half of it.
  uint32_t variety = 0;
  uint32_t shape = 0;

  /// Metres in that tangent frame, from the ground under it.
  [[nodiscard]] glm::mat4x3 ground_from_shape() const {
    const auto share = [&](int n) {
      return variety == 0 ? 0.0F : static_cast<float>(variety >> 5 * n & 31) / 15.5F - 1;
    };
    const float radius = diameter / 2;
    const float longer = 1 + 0.22F * share(0);
    const float half_height = radius * (variety == 0 ? 1 : 0.7F + 0.22F * share(1));
    const float lean = 0.28F * share(2);
    return {glm::vec3(facing, lean) * (radius * longer),
            glm::vec3(-facing.y, facing.x, 0) * (radius / longer), glm::vec3(facing * -lean, 1) * half_height,
            glm::vec3(0, 0, half_height * (variety == 0 ? 0 : 0.25F * share(3)))};
  }
  /// Its albedo, as a multiple of the ground's. Rock is less weathered than dust, and so brighter.
  [[nodiscard]] float tone() const { return 1.1F + 0.4F * static_cast<float>(variety >> 20 & 31) / 31; }
};

/// No part of a rock is further from the ground under its middle than this many diameters times its shape's
/// radius.
inline constexpr float rock_reach = 0.85F;

struct Rock {
  glm::dvec3 up{0, 0, 1};
  RockForm form;
};

}  // namespace earthrise::terrain

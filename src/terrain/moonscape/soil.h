#pragma once

#include <glm/gtc/type_precision.hpp>

#include "terrain/cube.h"
#include "terrain/raster/grid.h"

// The grain of regolith: a texture, like the ground's colour, at whatever scale a pixel has.
// render/moon/soil.glsl is the twin, and explains it.
namespace earthrise::terrain {

/// Its mipmaps, the largest first.
using SoilTexture = std::vector<Grid<glm::u8vec4>>;

/// Pits, clods and grains, which repeat every 512 texels. The first three numbers give the tangent of the
/// skyline from each texel: the parts that go with the x and y of a direction, and the rest. The fourth is a
/// tone. In each mipmap both have a mean of 128 and a standard deviation of 32.
[[nodiscard]] SoilTexture make_soil_texture();

/// Directions are in the tangent frame.
struct Soil {
  glm::vec3 skyline{0};
  float tone = 0;
  float variance = 1e-8F;

  /// Each has a mean of 1.
  [[nodiscard]] float albedo_gain() const { return std::max(1 + 0.55F * tone, 0.1F); }
  [[nodiscard]] float light_gain(float cos_light, const glm::vec3& to_light, const glm::vec3& to_eye) const;
};

/// At a point in a tile's 0..1, for a pixel that spans 2^`log_pixel` of the cube's face.
[[nodiscard]] Soil soil_at(const SoilTexture& texture, const TileKey& key, glm::dvec2 point, float log_pixel);

}  // namespace earthrise::terrain

#pragma once

#include <array>

#include "render/lights/local_light.h"

namespace earthrise::render {

inline constexpr size_t most_beams = 6;

/// The twin of `Lamps` in lamp_uniforms.glsl, which explains it.
struct LampUniforms {
  struct alignas(16) MappedLight {
    glm::mat4 clip_from_offset;
    LocalLight light;
    float texel;
  };

  int32_t tile_shift;
  int32_t columns;
  int32_t beam_count;
  int32_t first_directional;
  int32_t light_count;
  float brightest;
  float adaptation;
  std::array<MappedLight, most_beams> beams;
};

}  // namespace earthrise::render

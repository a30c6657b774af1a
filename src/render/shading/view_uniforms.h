#pragma once

#include "render/lights/lamp_uniforms.h"
#include "render/shading/outlook.h"
#include "render/shadows/shadow_windows.h"
#include "render/stage.h"
#include "render/weather/weather_uniforms.h"

namespace earthrise::render {

/// The twin of the block in view.glsl, which explains it.
struct ViewUniforms {
  struct alignas(16) Luminary {
    glm::vec3 direction;
    float radius;
    glm::vec3 in_air;
    float directness;
    glm::vec3 illuminance;
    float at_eye;
  };
  struct alignas(16) Window {
    glm::mat4 map_from_offset;
    float texel;
    float spread;
    float edge;
  };

  glm::mat4 clip_from_offset;
  LampUniforms lamps;
  glm::vec3 eye_in_air;
  float planet_radius;
  glm::vec3 air_from_offset;
  float dip;
  glm::vec3 haze;
  float crater_slopes;
  Luminary key;
  Luminary fill;
  glm::vec3 night_glow;
  float exposure;
  glm::vec3 north;
  float sky_box_white;
  glm::vec3 east;
  uint32_t is_matte;
  alignas(16) glm::vec3 ambient;
  float pixel_angle;
  glm::vec2 principal_point;
  float dusk;
  float aloft;
  glm::vec3 studio_up;
  float studio_light = -1;
  std::array<Window, most_shadow_windows> windows;
  WeatherUniforms weather;
  SeaUniforms sea;
};

[[nodiscard]] ViewUniforms uniforms_for(const Stage& stage, const Outlook& outlook,
                                        std::span<const ShadowWindow> windows);

}  // namespace earthrise::render

#pragma once

#include <array>

#include "features/waves.h"
#include "features/weather.h"

// The twins of the blocks in weather_uniforms.glsl, which explains them.
namespace earthrise::render {

struct Outlook;
struct Quality;

struct alignas(16) LayerUniforms {
  glm::mat3x4 noise_from_offset;
  float base;
  float top;
  float floor;
  float extinction;
  float threshold;
  float taper;
  float scale;
  float billows;
  float hollows;
  float edge;
  float cover;
  float optical_depth;
  glm::vec3 albedo;
  float town_glow;
  glm::vec3 shade;
  float even_cover;
  float per_thickness;
};

struct alignas(16) WeatherUniforms {
  glm::vec3 flash_offset{0};
  float eye_height = 0;
  glm::vec3 flash{0};
  int32_t layer_count = 0;
  glm::vec3 fog_radiance{0};
  float fog_start = 0;
  float fog_slope = 0;
  float wetness = 0;
  float snow_cover = 0;
  float extinction_at_eye = 0;
  glm::vec2 film_size{1};
  glm::vec2 mixed_air{0};
  glm::vec3 to_veil{0};
  int32_t patchy_count = 0;
  std::array<LayerUniforms, features::most_layers> layers{};
  std::array<LayerUniforms, 2> patchy{};
};

struct alignas(16) SeaUniforms {
  glm::vec3 north{0};
  float tide = 0;
  glm::vec3 east{0};
  float height = -1;
  glm::vec4 northings{0};
  glm::vec4 eastings{0};
  std::array<glm::vec4, features::most_trains> trains{};
  float peak_length = 1;
  float whitecaps = 0;
  float vertex_angle = 0;
  float surge = 0;
};

[[nodiscard]] WeatherUniforms weather_uniforms(const Outlook& outlook, const Quality& quality);
[[nodiscard]] SeaUniforms sea_uniforms(const Outlook& outlook, const Quality& quality);

}  // namespace earthrise::render

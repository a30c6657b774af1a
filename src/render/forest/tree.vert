#version 450

#include "render/shading/view.glsl"
#include "render/shading/air.glsl"
#include "render/shading/daylight.glsl"
#include "render/terrain/tile.glsl"
#define VARYING out
#include "render/forest/tree.glsl"

// The twin of Card in tree_pass.cpp.
struct Card {
  vec3 centre;
  float cell;
  vec3 upright;
  float half_width;
  vec3 albedo;
  float openness;
  vec3 outward;
  uint place;
};
layout(binding = 24, std430) readonly buffer Cards { Card cards[]; };
layout(binding = 11) uniform sampler2D clearance_map;

float share_over_terrain(vec2 place) {
  if (shadow_taps == 0) return 1.0;
  vec2 uv = tile.to_texture.xy + place * tile.to_texture.z;
  float clearance = 32.0 * textureLod(clearance_map, tile.to_clearance.xy + uv * tile.to_clearance.z, 0.0).x - 16.0;
  return smoothstep(-1.2, 0.6, clearance + tile.clearance_shift);
}

void main() {
  Card card = cards[gl_VertexIndex >> 2];
  vec2 corner = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1 & 1) * 2.0 - 1.0;
  float range = length(card.centre);
  vec3 to_eye = -card.centre / range;
  vec3 up = normalize(card.upright);
  vec3 right = normalize(cross(up, to_eye)) * sign(card.half_width);
  offset = card.centre + right * (corner.x * abs(card.half_width)) + card.upright * corner.y;
  gl_Position = view.clip_from_offset * vec4(offset, 1.0);
  in_atlas = (vec2(mod(card.cell, 4.0), floor(card.cell / 4.0)) + 0.5 + vec2(0.485, -0.485) * corner) / vec2(4.0, 5.0);

  Haze haze = haze_before(card.centre * view.air_from_offset);
  Daylight light = daylight_at(in_air(card.centre));
  vec4 before = veil_before(film_pixel_of(offset), range);
  float fog = plain_fog_before(range);
  vec3 passed = card.albedo * haze.transmittance * (card.openness * before.a * (1.0 - fog) / pi);
  key = light.key * passed * share_over_terrain(unpackUnorm2x16(card.place));
  sky = (light.sky + view.ambient) * passed;
  glow = mix(haze.glow * before.a + before.rgb, view.weather.fog_radiance, fog);
  to_key = vec4(view.key.direction * mat3(right, up, to_eye), dot(view.key.direction, card.outward));

  float pixels = 2.0 * sqrt(abs(card.half_width) * min(length(card.upright), 3.0 * abs(card.half_width))) / (range * view.pixel_angle);
  mipmap_and_snow = vec4(min(log2(256.0 / pixels) - 0.4, 5.5), view.weather.snow_cover * 0.55 / (card.albedo + 1e-3));
}

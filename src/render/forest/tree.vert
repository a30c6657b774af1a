#version 450

#include "render/shading/view.glsl"
#include "render/shading/air.glsl"
#include "render/shading/daylight.glsl"
#include "render/terrain/tile.glsl"
#include "render/forest/card.glsl"
#define VARYING out
#include "render/forest/tree.glsl"

layout(binding = 11) uniform sampler2D clearance_map;

float share_over_terrain(vec2 place) {
  if (shadow_taps == 0) return 1.0;
  vec2 uv = tile.to_texture.xy + place * tile.to_texture.z;
  float clearance = 32.0 * textureLod(clearance_map, tile.to_clearance.xy + uv * tile.to_clearance.z, 0.0).x - 16.0;
  return smoothstep(-1.2, 0.6, clearance + tile.clearance_shift);
}

void main() {
  Card card = cards[gl_VertexIndex >> 2];
  Corner corner = corner_of(card);
  float range = length(card.centre);
  gl_Position = view.clip_from_offset * vec4(corner.offset, 1.0);
  in_atlas = corner.in_atlas;

  Haze haze = haze_before(card.centre * view.air_from_offset);
  Daylight light = daylight_at(in_air(card.centre));
  vec4 before = veil_before(film_pixel_of(corner.offset), range);
  float fog = plain_fog_before(range);
  vec3 passed = card.albedo * haze.transmittance * (card.openness * before.a * (1.0 - fog) / pi);
  key = light.key * passed * share_over_terrain(unpackUnorm2x16(card.place));
  sky = (light.sky + view.ambient) * passed;
  glow = mix(haze.glow * before.a + before.rgb, view.weather.fog_radiance, fog);
  to_key = vec4(view.key.direction * corner.axes, dot(view.key.direction, card.outward));
  snow = view.weather.snow_cover * 0.55 / (card.albedo + 1e-3);
}

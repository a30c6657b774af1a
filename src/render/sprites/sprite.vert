#version 450

#include "render/shading/view.glsl"
#include "render/shading/air.glsl"
#include "render/shading/daylight.glsl"
#define VARYING out
#include "render/sprites/sprite.glsl"

// The picture holds radiance.
layout(constant_id = 16) const bool is_measuring = false;

// The twin of the struct in sprite.h.
struct Sprite {
  vec3 offset;
  float radius;
  vec3 axis;
  float opacity;
  vec3 albedo;
  float angle;
  vec3 emitted;
  float ceiling;
  vec4 ground;
  uint shape;
  uint seed;
};
layout(binding = 24, std430) readonly buffer Sprites { Sprite sprites[]; };

void main() {
  Sprite sprite = sprites[gl_VertexIndex >> 2];
  vec2 corner = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1 & 1) * 2.0 - 1.0;
  float range = length(sprite.offset);
  vec3 to_eye = -sprite.offset / range;

  // Nothing is drawn thinner than a pixel, but fainter instead.
  vec3 end = sprite.offset + sprite.axis * corner.y;
  float radius = max(sprite.radius, 1.1 * view.pixel_angle * length(end));
  float faint = sprite.radius / max(sprite.radius, 1.1 * view.pixel_angle * range);
  vec3 up = in_studio() ? view.studio_up : up_at(view.eye_in_air);
  vec3 lead = sprite.shape < streak ? up : sprite.axis + 1e-6 * up;
  vec3 right = normalize(cross(lead, to_eye) + 1e-12);
  mat2x3 axes = mat2x3(right, cross(to_eye, right)) * mat2(cos(sprite.angle), sin(sprite.angle), -sin(sprite.angle), cos(sprite.angle));
  float drawn_out = length(cross(sprite.axis, to_eye));
  faint *= (drawn_out + sprite.radius) / (drawn_out + sprite.radius / faint);
  vec3 offset = end + axes * corner * radius;
  gl_Position = view.clip_from_offset * vec4(offset, 1.0);
  place = vec3(corner, dot(vec4(offset, 1.0), sprite.ground) / radius);

  Haze haze = haze_before(sprite.offset * view.air_from_offset);
  Daylight light = Daylight(view.key.illuminance * 0.8, view.key.illuminance * 0.6);
  if (!in_studio()) light = daylight_at(in_air(sprite.offset));
  vec4 before = veil_before(film_pixel_of(sprite.offset), range);
  float fog = plain_fog_before(range);
  vec3 passed = haze.transmittance * (before.a * (1.0 - fog));
  vec3 emitted = sprite.emitted * passed;
  if (!is_measuring) emitted /= 1.0 + max(emitted.r, max(emitted.g, emitted.b)) / sprite.ceiling;

  // Smoke and spray scatter forwards.
  float behind = max(-dot(to_eye, view.key.direction), 0.0);
  float forward = 0.55 + 0.15 * dot(to_eye, view.key.direction) + 1.3 * pow(behind, 6.0);
  key_and_opacity = vec4(sprite.albedo * passed * light.key * (forward / pi), sprite.opacity * faint);
  even = sprite.albedo * passed * (0.85 * light.sky + view.ambient) / pi + emitted * (sprite.opacity > 0.0 ? 1.0 : faint);
  glow = mix(haze.glow * before.a + before.rgb, view.weather.fog_radiance, fog);
  to_key_and_seed = vec4(view.key.direction * axes, unpackUnorm2x16(sprite.seed));
  shape = sprite.shape;
}

#version 450
#include "render/shading/view.glsl"
#include "render/shading/air.glsl"
#include "render/shading/daylight.glsl"
#include "render/models/surroundings.glsl"

// The twin of Speck in speck_pass.cpp.
struct Speck {
  vec3 offset;
  float clearance;
  vec3 albedo;
  float share;
};

layout(binding = 24, std430) readonly buffer Specks { Speck specks[]; };
layout(push_constant) uniform Film { vec2 pixel_in_clip; } film;

// In pixels.
layout(location = 0) out vec2 from_middle;
layout(location = 1) flat out vec4 colour_and_share;

// One triangle holds the square of two by two pixels. It is lit as a matte ball.
void main() {
  Speck speck = specks[gl_VertexIndex / 3];
  from_middle = vec2(gl_VertexIndex % 3 == 1, gl_VertexIndex % 3 == 2) * 6.0 - 1.5;
  gl_Position = view.clip_from_offset * vec4(speck.offset, 1.0);
  gl_Position.xy += from_middle * film.pixel_in_clip * gl_Position.w;

  vec3 to_eye = normalize(-speck.offset);
  Daylight light = daylight_at(in_air(speck.offset));
  light.key *= smoothstep(-1.0, 1.0, speck.clearance / degrees(view.key.radius));
  float phase = acos(clamp(dot(to_eye, view.key.direction), -1.0, 1.0));
  float lit_share = (sin(phase) + (pi - phase) * cos(phase)) * 2.0 / (3.0 * pi);
  vec3 around = diffuse_surroundings(surroundings_at(in_air(speck.offset), light), to_eye * (2.0 / 3.0));
  Haze haze = haze_before(speck.offset * view.air_from_offset);
  vec3 radiance = speck.albedo * (light.key * lit_share / pi + around) * haze.transmittance + haze.glow;
  colour_and_share = vec4(recorded(veiled(radiance, film_pixel_of(speck.offset), length(speck.offset))), speck.share);
}

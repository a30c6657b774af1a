#version 450
#define VARYING in
#include "render/lights/point.glsl"

// Multiplied by its alpha. A lamp covers what is behind it, so no number of red ones adds up to white.
layout(location = 0) out vec4 colour;

// The root undoes the display's gamma, so the light that it gives off has the core's steady sum.
vec4 core_at(float squared, vec3 hue, float radius) {
  float core = 1.0 - smoothstep(radius - core_blur, radius + core_blur, sqrt(squared));
  float cover = shape.x * sqrt(core);
  return points.measuring ? vec4(hue * core, 0.0) : vec4(mix(hue, vec3(1.0), shape.y * cover), 1.0) * cover;
}

// Glare falls with the cube of the angle (Spencer et al. 1995), and a halo with the angle.
vec4 glare_at(float squared, vec3 hue, float radius) {
  float fall = inversesqrt(squared + radius * radius + 0.5);
  float window = max(1.0 - squared * shape.z, 0.0);
  float halo = shape.y * window * window * inversesqrt(1.0 + 200.0 * squared * shape.z);
  float cover = cover_of((shape.x * fall * fall * fall + halo) * window * window);
  return vec4(hue * mix(points.glare_ceiling, 1.0, cover), 1.0) * cover;
}

void main() {
  float squared = dot(from_middle, from_middle);
  colour = draws_glare ? glare_at(squared, hue_and_radius.rgb, hue_and_radius.w)
                       : core_at(squared, hue_and_radius.rgb, hue_and_radius.w);
}

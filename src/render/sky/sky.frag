#version 450
#include "render/shading/view.glsl"
#include "render/shading/air.glsl"

layout(location = 0) in vec3 direction;
layout(location = 1) in vec3 glow;
layout(location = 2) in vec3 forward_glow;

layout(location = 0) out vec4 colour;

void main() {
  vec3 way = normalize(direction);
  Haze haze = Haze(vec3(1.0), glow, forward_glow);
  if (air_per_pixel) haze = sky_along(view.eye_in_air, way, 4 * haze_steps);
  colour = vec4(recorded(veiled(glow_of(haze, way), gl_FragCoord.xy, sky_range)), 1.0);
  if (!linear_output) colour.rgb += dither(gl_FragCoord.xy - view.principal_point);
}

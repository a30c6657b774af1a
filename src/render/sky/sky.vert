#version 450
#include "render/shading/view.glsl"
#include "render/shading/air.glsl"

// x: turns of azimuth. y: from -1 straight down through 0 on the horizon to 1 straight up.
layout(location = 0) in vec2 on_dome;

// In air space.
layout(location = 0) out vec3 direction;
layout(location = 1) out vec3 glow;
layout(location = 2) out vec3 forward_glow;

void main() {
  vec3 up = normalize(view.eye_in_air);
  vec3 side = normalize(cross(up, abs(up.z) < 0.99 ? vec3(0.0, 0.0, 1.0) : vec3(1.0, 0.0, 0.0)));
  // The rings crowd at the horizon, wherever that is, since the sky changes fastest there.
  float elevation =
      -view.dip + on_dome.y * (on_dome.y * on_dome.y + 0.01) / 1.01 * (0.5 * pi + sign(on_dome.y) * view.dip);
  float azimuth = 2.0 * pi * on_dome.x;
  direction = up * sin(elevation) + (side * cos(azimuth) + cross(up, side) * sin(azimuth)) * cos(elevation);
  gl_Position = view.clip_from_offset * vec4(normalize(direction / view.air_from_offset), 1e-20);
  if (air_per_pixel) return;
  Haze haze = sky_along(view.eye_in_air, direction, 4 * haze_steps);
  glow = haze.glow;
  forward_glow = haze.forward_glow;
}

#version 450
#include "render/shading/view.glsl"
#include "render/shading/air.glsl"

// x: turns of azimuth. y: from -1 straight down through 0 on the horizon to 1 straight up.
layout(location = 0) in vec2 on_dome;

layout(location = 0) out vec3 direction;
layout(location = 1) centroid out vec3 glow;
layout(location = 2) centroid out vec3 forward_glow;
layout(location = 3) centroid out vec3 transmittance;

void main() {
  float radius = length(view.eye_in_air);
  vec3 up = view.eye_in_air / radius;
  vec3 side = normalize(cross(up, abs(up.z) < 0.99 ? vec3(0.0, 0.0, 1.0) : vec3(1.0, 0.0, 0.0)));
  // The rings crowd at the horizon, wherever that is, since the sky changes fastest there.
  float dip = acos(min(view.planet_radius / radius, 1.0));
  float elevation = -dip + on_dome.y * (on_dome.y * on_dome.y + 0.01) / 1.01 * (0.5 * pi + sign(on_dome.y) * dip);
  float azimuth = 2.0 * pi * on_dome.x;
  vec3 way = up * sin(elevation) + (side * cos(azimuth) + cross(up, side) * sin(azimuth)) * cos(elevation);

  float nearest = -dot(view.eye_in_air, way);
  float missed_by = length(view.eye_in_air + way * nearest);
  float to_ground = nearest - sqrt(max(view.planet_radius * view.planet_radius - missed_by * missed_by, 0.0));
  Haze haze = haze_along(way, on_dome.y < 0.0 ? max(to_ground, 0.0) : 1e7, 16);
  glow = haze.glow;
  forward_glow = haze.forward_glow;
  transmittance = on_dome.y < 0.0 ? vec3(0.0) : haze.transmittance;

  direction = normalize(way / view.air_from_offset);
  gl_Position = view.clip_from_offset * vec4(direction, 1e-20);
}

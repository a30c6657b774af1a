#version 450
#include "render/shading/view.glsl"
#include "render/shading/air.glsl"

layout(location = 0) in vec3 direction;
layout(location = 1) centroid in vec3 glow;
layout(location = 2) centroid in vec3 forward_glow;
layout(location = 3) centroid in vec3 transmittance;

layout(location = 0) out vec4 colour;

void main() {
  vec3 way = normalize(direction);
  float on_disc = clamp(0.5 + (view.sun_radius - distance(way, view.to_sun)) / view.pixel_angle, 0.0, 1.0);
  vec3 sun = transmittance * (on_disc * view.sun_illuminance / (pi * view.sun_radius * view.sun_radius));
  colour = vec4(to_display(glow + forward_glow * mie_phase(dot(way, view.to_sun)) + sun), 1.0);
}

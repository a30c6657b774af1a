#version 450
#include "render/shading/view.glsl"
#include "render/shading/air.glsl"
#include "render/heavens/beyond.glsl"

layout(location = 0) in vec2 place;
layout(location = 1) flat in vec3 radiance;
layout(location = 2) flat in vec3 background;

layout(location = 0) out vec4 colour;

// A cubic B-spline, whose values at the pixels add up to 1 wherever it lies.
void main() {
  vec2 outer = max(2.0 - abs(place), 0.0);
  vec2 inner = max(1.0 - abs(place), 0.0);
  vec2 weights = (outer * outer * outer - 4.0 * inner * inner * inner) / 6.0;
  colour = vec4(added(radiance * (weights.x * weights.y), background), 0.0);
}

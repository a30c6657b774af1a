#version 450
#include "render/shading/view.glsl"
#include "render/shading/air.glsl"
#include "render/terrain/tile.glsl"
#include "render/terrain/mipmap.glsl"
#include "render/terrain/textures.glsl"

layout(binding = 7) uniform sampler2D drape_texture;

// The twin of Placing in drape_pass.cpp.
layout(binding = 24, std430) readonly buffer Placing {
  mat4 place_from_turn;
  vec3 up_at_eye;
  float per_radius;
  vec3 stretch;
};

layout(location = 0) centroid in vec3 offset;
layout(location = 1) centroid in vec2 in_tile;

layout(location = 0) out vec4 colour;

// From the up direction at the eye to that at an offset, with none of the precision lost that a difference would cost.
vec3 turn_to(vec3 offset) {
  vec3 step = offset * stretch * per_radius;
  float grown = 2.0 * dot(up_at_eye, step) + dot(step, step);
  float size = sqrt(1.0 + grown);
  return (step - up_at_eye * (grown / (1.0 + size))) / size;
}

void main() {
  vec3 place = (place_from_turn * vec4(turn_to(offset), 1.0)).xyz;
  vec4 paint = texture(drape_texture, place.xy + 0.5);
  // A light of its own from the north-west keeps the relief, also in the dark.
  vec2 uv = tile.to_texture.xy + in_tile * tile.to_texture.z;
  vec3 normal = normal_at(uv, max(mipmap_for(uv), tile.least_mipmap));
  float relief = clamp(0.9 + 0.6 * dot(tangent_frame(offset) * vec3(normal.xy, 0.0), view.north - view.east), 0.4, 1.15);
  colour = vec4(recorded(radiance_shown_as(min(paint.rgb * relief, 0.92))), place.z > 0.0 ? paint.a : 0.0);
}

#version 450
#include "render/shading/view.glsl"
#include "render/terrain/vertex.glsl"

// The twin of Placing in drape_pass.cpp.
layout(binding = 24, std430) readonly buffer Placing {
  mat4 place_from_turn;
  vec3 up_at_eye;
  float per_radius;
  vec3 stretch;
};

layout(location = 0) out vec3 offset;
layout(location = 1) out vec2 in_tile;
// Found here, since a software driver gives no derivatives of what a fragment shader reads from a buffer.
layout(location = 2) out vec3 place;

// From the up direction at the eye to that at an offset, with none of the precision lost that a difference would cost.
vec3 turn_to(vec3 offset) {
  vec3 step = offset * stretch * per_radius;
  float grown = 2.0 * dot(up_at_eye, step) + dot(step, step);
  float size = sqrt(1.0 + grown);
  return (step - up_at_eye * (grown / (1.0 + size))) / size;
}

void main() {
  mat3 frame;
  offset = place_vertex(frame);
  place = (place_from_turn * vec4(turn_to(offset), 1.0)).xyz;
  in_tile = vec2(grid.xy) / mesh_cells;
  gl_Position = view.clip_from_offset * vec4(offset, 1.0);
  // A little nearer than the ground, which another shader placed.
  gl_Position.z *= 1.0005;
}

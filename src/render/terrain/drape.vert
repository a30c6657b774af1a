#version 450
#include "render/shading/view.glsl"
#include "render/terrain/vertex.glsl"

layout(location = 0) centroid out vec3 offset;
layout(location = 1) centroid out vec2 in_tile;

void main() {
  mat3 frame;
  offset = place_vertex(frame);
  in_tile = vec2(grid.xy) / mesh_cells;
  gl_Position = view.clip_from_offset * vec4(offset, 1.0);
  // A little nearer than the ground, which another shader placed.
  gl_Position.z *= 1.0005;
}

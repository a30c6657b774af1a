#version 450
#include "render/shading/view.glsl"
#include "render/terrain/vertex.glsl"

layout(location = 0) out vec2 in_tile;
// As in terrain/varyings.glsl.
layout(location = 1) centroid out vec4 offset_and_one;
layout(location = 2) centroid out vec2 on_triangle;

void main() {
  mat3 frame;
  offset_and_one = vec4(place_vertex(frame), 1.0);
  gl_Position = view.clip_from_offset * offset_and_one;
  in_tile = vec2(grid.xy) / mesh_cells;
  on_triangle = in_tile;
}

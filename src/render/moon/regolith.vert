#version 450
#include "render/shading/view.glsl"
#include "render/terrain/vertex.glsl"
#include "render/moon/face.glsl"

layout(location = 0) out vec2 in_tile;
// As in terrain/varyings.glsl.
layout(location = 1) centroid out vec4 offset_and_one;
layout(location = 2) centroid out vec2 on_triangle;

void main() {
  mat3 frame;
  offset_and_one = vec4(place_vertex(frame), 1.0);
  gl_Position = view.clip_from_offset * offset_and_one;
  on_triangle = vec2(grid.xy) / mesh_cells;
  // The grain runs on down a skirt, where it would otherwise hang in streaks.
  float drop = float(grid.w) * (tile.skirt.x * length(offset_and_one.xyz) + tile.skirt.y);
  in_tile = on_triangle + trunc(2.0 * on_triangle - 1.0) * (drop / (tile.to_detail.z * face_metres));
}

#version 450
#include "render/terrain/lit_vertex.glsl"

layout(location = 5) centroid out vec3 to_eye;
layout(location = 6) out vec2 detail_uv;

void main() {
  to_eye = light_vertex();
  detail_uv = tile.to_detail.xy + vec2(grid.xy) * (tile.to_detail.z / mesh_cells);
}

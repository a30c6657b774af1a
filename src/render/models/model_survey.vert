#version 450
#include "render/shading/view.glsl"
#include "render/models/mesh.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec2 mesh_uv;
layout(location = 2) in vec4 mesh_tint;
layout(location = 3) in vec3 mesh_normal;

layout(location = 0) out vec3 offset;
layout(location = 1) out vec3 uv_and_alpha;
layout(location = 2) out vec3 normal;

void main() {
  offset = vec4(position, 1.0) * mesh.offset_from_mesh;
  gl_Position = view.clip_from_offset * vec4(offset, 1.0);
  uv_and_alpha = vec3(mesh_uv, mesh_tint.a * mesh.colour.a);
  normal = normalize(inverse(mat3(mesh.offset_from_mesh)) * mesh_normal);
}

#version 450
#include "render/models/caster.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec2 mesh_uv;
layout(location = 2) in vec4 mesh_tint;

layout(location = 0) out vec3 uv_and_alpha;

void main() {
  gl_Position = caster.clip_from_mesh * vec4(position, 1.0);
  uv_and_alpha = vec3(mesh_uv, mesh_tint.a * caster.alpha);
}

#version 450
#include "render/shading/features.glsl"
#include "render/models/caster.glsl"
#include "render/models/instance.glsl"

layout(location = 0) out vec3 uv_and_alpha;

void main() {
  gl_Position = caster.clip_from_offset * vec4(posed_vertex().offset, 1.0);
  uv_and_alpha = vec3(mesh_uv, mesh_tint.a * coat_of_instance().a);
}

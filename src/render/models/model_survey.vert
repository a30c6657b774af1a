#version 450
#include "render/shading/view.glsl"
#include "render/models/instance.glsl"

layout(location = 0) out vec3 offset;
layout(location = 1) out vec3 uv_and_alpha;
layout(location = 2) out vec3 normal;
layout(location = 3) flat out uint label;

void main() {
  Posed posed = posed_vertex();
  offset = posed.offset;
  gl_Position = view.clip_from_offset * vec4(offset, 1.0);
  uv_and_alpha = vec3(mesh_uv, mesh_tint.a * coat_of_instance().a);
  normal = posed.normal;
  label = instance.z;
}

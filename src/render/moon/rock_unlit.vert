#version 450
#include "render/shading/view.glsl"
#include "render/moon/rock_vertex.glsl"

layout(location = 0) out vec3 offset;

void main() {
  offset = base_and_tone.xyz + own_and_diameter.xyz;
  gl_Position = view.clip_from_offset * vec4(offset, 1.0);
}

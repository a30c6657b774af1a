#version 450
#include "render/shading/view.glsl"
#include "render/terrain/vertex.glsl"

layout(location = 0) out vec3 offset;

void main() {
  mat3 frame;
  offset = place_vertex(frame);
  gl_Position = view.clip_from_offset * vec4(offset, 1.0);
}

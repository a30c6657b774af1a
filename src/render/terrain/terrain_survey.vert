#version 450
#include "render/shading/view.glsl"
#include "render/terrain/vertex.glsl"
#include "render/water/swell.glsl"

layout(location = 0) out vec3 offset;

void main() {
  mat3 frame;
  offset = place_vertex(frame);
  offset += frame[2] * swell_at(offset);
  gl_Position = view.clip_from_offset * vec4(offset, 1.0);
}

#version 450
#include "render/shading/view.glsl"
#include "render/terrain/vertex.glsl"

void main() {
  mat3 frame;
  gl_Position = view.clip_from_offset * vec4(place_vertex(frame), 1.0);
}

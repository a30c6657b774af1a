#version 450
#include "render/shading/view.glsl"
#include "render/studio/backdrop.glsl"

layout(location = 0) out vec3 way;

void main() {
  vec2 corner = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 4.0 - 1.0;
  way = backdrop.way_from_clip * vec3(corner, 1.0);
  // A plane's depth is linear across the picture. It is put a little further, so that what lies in it hides it.
  float depth = 0.998 * view.clip_from_offset[3][2] * -dot(way, view.studio_up) / backdrop.height;
  gl_Position = vec4(corner, lines_only ? depth : 0.0, 1.0);
}

#version 450
#include "render/overlay/ply.glsl"

layout(location = 0) out vec2 uv;

void main() {
  int corner = gl_VertexIndex < 3 ? gl_VertexIndex : 6 - gl_VertexIndex;
  uv = vec2(corner & 1, corner >> 1);
  gl_Position = vec4(2.0 * (ply.corner + uv.x * ply.top + uv.y * ply.left) / ply.sheet - 1.0, 0.0, 1.0);
}

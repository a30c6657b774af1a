#version 450

layout(push_constant) uniform Canvas { vec2 size; } canvas;

layout(location = 0) in vec4 pixel_and_uv;
layout(location = 1) in vec4 vertex_tint;

layout(location = 0) out vec2 uv;
layout(location = 1) out vec4 tint;

void main() {
  gl_Position = vec4(2.0 * pixel_and_uv.xy / canvas.size - 1.0, 0.0, 1.0);
  uv = pixel_and_uv.zw;
  tint = vertex_tint;
}

#version 450
#include "render/overlay/ply.glsl"

// Each is read once, so to copy them to an image first would gain nothing.
layout(binding = 20, std430) readonly buffer Bitmap { uint pixels[]; };

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 colour;

void main() {
  ivec2 size = ivec2(ply.top.x, ply.left.y);
  ivec2 at = clamp(ivec2(uv * vec2(size)), ivec2(0), size - 1);
  colour = unpackUnorm4x8(pixels[at.y * size.x + at.x]).bgra;
}

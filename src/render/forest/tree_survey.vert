#version 450

#include "render/shading/view.glsl"
#include "render/forest/card.glsl"

layout(location = 0) out vec3 in_atlas;
layout(location = 1) out vec3 offset;

void main() {
  Corner corner = corner_of(cards[gl_VertexIndex >> 2]);
  gl_Position = view.clip_from_offset * vec4(corner.offset, 1.0);
  in_atlas = corner.in_atlas;
  offset = corner.offset;
}

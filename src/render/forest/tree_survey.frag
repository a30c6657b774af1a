#version 450

#define VARYING in
#include "render/forest/tree.glsl"

layout(binding = 7) uniform sampler2D atlas;

layout(location = 0) out uvec4 survey;

void main() {
  if (textureLod(atlas, in_atlas, mipmap_and_snow.x).a < 0.4) discard;
  survey = uvec4(floatBitsToUint(length(offset)), 1u, floatBitsToUint(1.0), 0u);
}

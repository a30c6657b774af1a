#version 450

layout(location = 0) in vec3 in_atlas;
layout(location = 1) in vec3 offset;

layout(binding = 7) uniform sampler2D atlas;

layout(location = 0) out uvec4 survey;

void main() {
  if (textureLod(atlas, in_atlas.xy, in_atlas.z).a < 0.4) discard;
  survey = uvec4(floatBitsToUint(length(offset)), 1u, floatBitsToUint(1.0), 0u);
}

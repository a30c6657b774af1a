#version 450
#include "render/models/mesh.glsl"

layout(binding = 1) uniform sampler2D colour_texture;

layout(location = 0) in vec3 offset;
layout(location = 1) in vec3 uv_and_alpha;

layout(location = 0) out uvec2 range_and_label;

void main() {
  if (uv_and_alpha.z * texture(colour_texture, uv_and_alpha.xy, -0.5).a < mesh.cutoff) discard;
  range_and_label = uvec2(floatBitsToUint(length(offset)), mesh.label);
}

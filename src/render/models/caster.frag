#version 450
#include "render/models/caster.glsl"

layout(binding = 1) uniform sampler2D colour_texture;

layout(location = 0) in vec3 uv_and_alpha;

void main() {
  if (uv_and_alpha.z * texture(colour_texture, uv_and_alpha.xy).a < caster.cutoff) discard;
}

#version 450
#include "render/shading/view.glsl"
#include "render/shadows/shadows.glsl"
#include "render/terrain/tile.glsl"

layout(location = 0) in vec3 offset;
layout(location = 0) out uvec4 survey;

const uint terrain_label = 1;

void main() {
  survey = uvec4(floatBitsToUint(length(offset)), terrain_label,
                 floatBitsToUint(unshaded_share(tile.shadow_windows, offset, vec3(0.0))), 0);
}

#version 450
// The one sample that is nearest to the middle of each pixel of a distorted picture.
#include "render/develop/warp.glsl"

layout(binding = 1) uniform usampler2D pinhole;
layout(location = 0) out uvec4 survey;

void main() {
  ivec2 texel = ivec2(footprint_of(gl_FragCoord.xy).middle);
  survey = texelFetch(pinhole, clamp(texel, ivec2(0), textureSize(pinhole, 0) - 1), 0);
}

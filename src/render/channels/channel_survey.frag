#version 450
// Surveys are never averaged, so each pixel takes the source's nearest.
#include "render/channels/channel.glsl"

layout(binding = 1) uniform usampler2D source;
layout(location = 0) out uvec4 survey;

void main() {
  ivec2 size = textureSize(source, 0);
  Spot spot = spot_of(gl_FragCoord.xy, vec2(size));
  if (!spot.is_shown) discard;
  survey = texelFetch(source, min(ivec2(spot.middle.xy / spot.middle.z), size - 1), 0);
}

#version 450
// The mean light over each pixel of a distorted picture.
#include "render/develop/warp.glsl"

layout(binding = 1) uniform sampler2D pinhole;
layout(location = 0) out vec4 colour;

vec3 light_of(ivec2 texel) {
  vec3 value = texelFetch(pinhole, clamp(texel, ivec2(0), textureSize(pinhole, 0) - 1), 0).rgb;
  return warp.is_encoded ? value * value : value;
}

// By hand, since not every device filters the floats of radiance.
vec3 light_at(vec2 place) {
  ivec2 texel = ivec2(floor(place - 0.5));
  vec2 share = place - 0.5 - vec2(texel);
  return mix(mix(light_of(texel), light_of(texel + ivec2(1, 0)), share.x),
             mix(light_of(texel + ivec2(0, 1)), light_of(texel + 1), share.x), share.y);
}

void main() {
  Footprint pixel = footprint_of(gl_FragCoord.xy);
  ivec2 taps = clamp(ivec2(vec2(length(pixel.steps[0]), length(pixel.steps[1])) + 0.5), 1, 12);
  vec3 sum = vec3(0.0);
  for (int y = 0; y < taps.y; ++y) {
    for (int x = 0; x < taps.x; ++x) sum += light_at(pixel.middle + pixel.steps * ((vec2(x, y) + 0.5) / vec2(taps) - 0.5));
  }
  sum /= float(taps.x * taps.y);
  colour = vec4(warp.is_encoded ? sqrt(sum) : sum, 1.0);
}

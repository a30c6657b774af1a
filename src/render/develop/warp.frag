#version 450
// The mean light over each pixel of a distorted picture.
#include "render/develop/warp.glsl"
#include "render/develop/resample.glsl"

layout(binding = 1) uniform sampler2D pinhole;
layout(location = 0) out vec4 colour;

void main() {
  Footprint pixel = footprint_of(gl_FragCoord.xy);
  ivec2 taps = clamp(ivec2(vec2(length(pixel.steps[0]), length(pixel.steps[1])) + 0.5), 1, 12);
  vec3 sum = vec3(0.0);
  for (int y = 0; y < taps.y; ++y) {
    for (int x = 0; x < taps.x; ++x)
      sum += light_at(pinhole, pixel.middle + pixel.steps * ((vec2(x, y) + 0.5) / vec2(taps) - 0.5), warp.is_encoded);
  }
  sum /= float(taps.x * taps.y);
  colour = vec4(warp.is_encoded ? sqrt(sum) : sum, 1.0);
}

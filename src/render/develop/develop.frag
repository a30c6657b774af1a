#version 450
// Adds glare, and takes each sample through the tone curve before averaging, so that bright edges stay
// smooth.
#include "render/shading/tone.glsl"
#include "render/develop/framing.glsl"

// The tone curve is the studio's.
layout(constant_id = 0) const bool is_plain = false;

layout(binding = 1) uniform sampler2DMS film;
layout(binding = 2) uniform sampler2D glare;
layout(location = 0) out vec4 colour;

// A cubic B-spline from four bilinear samples (Sigg and Hadwiger 2005).
vec3 glare_at(vec2 texel) {
  vec2 corner = floor(texel - 0.5);
  vec2 t = texel - 0.5 - corner;
  vec2 s = 1.0 - t;
  vec2 before = (s * s * s + 4.0 - 6.0 * t * t + 3.0 * t * t * t) / 6.0;
  vec2 size = vec2(textureSize(glare, 0));
  vec2 low = (corner + 0.5 - s * s * s / (6.0 * before)) / size;
  vec2 high = (corner + 1.5 + t * t * t / (6.0 * (1.0 - before))) / size;
  return mix(mix(textureLod(glare, high, 0.0), textureLod(glare, vec2(low.x, high.y), 0.0), before.x),
             mix(textureLod(glare, vec2(high.x, low.y), 0.0), textureLod(glare, low, 0.0), before.x),
             before.y)
      .rgb;
}

void main() {
  const float scattered = 0.04;
  vec2 pixel = gl_FragCoord.xy + framing.corner;
  vec3 veil = scattered * glare_at(pixel / 4.0);
  vec3 sum = vec3(0.0);
  for (int i = 0; i < 4; ++i) {
    vec3 light = texelFetch(film, ivec2(pixel), i).rgb + veil;
    sum += min(is_plain ? to_plain_display(light) : to_display(light), 1.0);
  }
  colour = vec4(sum / 4.0 + dither(pixel - framing.principal_point), 1.0);
}

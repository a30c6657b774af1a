#version 450
// The light beyond white in each square of four pixels by four.

layout(binding = 1) uniform sampler2DMS film;
layout(location = 0) out vec4 excess;

void main() {
  const float white = 3.0;
  const float blinding = 400.0;
  vec3 sum = vec3(0.0);
  for (int i = 0; i < 64; ++i) {
    vec3 light =
        min(texelFetch(film, 4 * ivec2(gl_FragCoord.xy) + ivec2(i >> 2 & 3, i >> 4), i & 3).rgb, 6e4);
    float peak = max(max(light.r, light.g), max(light.b, white));
    sum += light * ((peak - white) / (peak * (1.0 + peak / blinding)));
  }
  excess = vec4(sum / 64.0, 1.0);
}

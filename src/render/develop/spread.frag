#version 450
// Glare falls with the cube of the angle from its source (Spencer et al. 1995), here to nothing at the guard
// band.

layout(binding = 1) uniform sampler2D excess;
layout(location = 0) out vec4 glare;

void main() {
  const int radius = 5;
  vec4 sum = vec4(0.0);
  for (int y = -radius; y <= radius; ++y) {
    for (int x = -radius; x <= radius; ++x) {
      float apart2 = float(x * x + y * y);
      float window = max(1.0 - apart2 / 36.0, 0.0);
      float weight = window * window * pow(1.0 + apart2, -1.5);
      sum += weight *
             vec4(textureLod(excess, (gl_FragCoord.xy + vec2(x, y)) / vec2(textureSize(excess, 0)), 0.0).rgb,
                  1.0);
    }
  }
  glare = sum / sum.w;
}

// The grain of regolith, at whatever scale the pixel has. Needs tile.glsl.

// As terrain/moonscape/soil.h describes it, which is the twin of this file.
layout(binding = 8) uniform sampler2D soil_texture;

struct Soil {
  // The tangent of its tiny skyline, towards a level direction d, is `dot(d, skyline.xy) + skyline.z`.
  vec3 skyline;
  float tone;
  // Of that tangent.
  float variance;
};

vec4 soil_texel(vec2 at, float mipmap) { return (textureLod(soil_texture, at, mipmap) * 255.0 - 128.0) / 32.0; }

// Layer n repeats 4^n times over a cube's face, and then once more through a whole-numbered matrix. So all tiles
// agree on it, and their corners can be wrapped exactly.
void add_soil(inout Soil soil, vec2 from_corner, int n, float mipmap, float weight) {
  ivec2 turn = ivec2(2, 1 - 2 * (n & 1));
  if ((n & 2) != 0) turn = ivec2(-turn.y, turn.x);
  uvec2 corner = uvec2(tile.chart_cell) << uint(min(2 * n, 31));
  corner = uvec2(turn) * corner.x + uvec2(-turn.y, turn.x) * corner.y + uint(n) * uvec2(0x9e3779b9u, 0x6a09e667u);
  mat2 turned = mat2(turn.x, turn.y, -turn.y, turn.x);
  vec4 texel = weight * soil_texel(vec2(corner >> 8) / 16777216.0 + turned * from_corner * exp2(2.0 * float(n)), mipmap);
  soil.skyline += vec3(texel.xy * turned / sqrt(5.0), texel.z);
  soil.tone += texel.w;
  soil.variance += weight * weight * 0.72;
}

// `from_corner` and `pixel` are shares of the face's side. Each layer fades in as the eye comes near, and out
// once finer ones have taken over. Those that are as coarse as made-up craters go sooner, and leave that to them.
Soil soil_at(vec2 from_corner, float log_pixel) {
  // Along a face there are 2^10.16. Grain may be a little too fine for its pixels, and still looks right.
  const float log_texels = 9.6;
  const float finest = 11.6;
  float scale = clamp(-0.5 * (log_pixel + log_texels), 1.0, finest + 1.0);
  int n = int(scale);
  float part = scale - float(n);
  vec3 layers = float(n) + vec3(1.0, 0.0, -1.0);
  vec3 mipmaps = vec3(2.0, 0.0, -2.0) - 2.0 * part;
  vec3 near = smoothstep(8.0, 10.0, layers);
  vec3 weights = vec3(sqrt(part), 1.0, sqrt(1.0 - part)) *
                 mix(0.055 * smoothstep(-3.5, 0.0, mipmaps), 0.1 + 0.012 * mipmaps, near);
  Soil soil = Soil(vec3(0.0), 0.0, 1e-8);
  add_soil(soil, from_corner, n + 1, mipmaps.x, weights.x);
  add_soil(soil, from_corner, n, 0.0, weights.y);
  add_soil(soil, from_corner, n - 1, 0.0, weights.z);
  return soil;
}

// The factor by which the grain changes a light. Hapke's law has such roughness in it already, so the mean is 1.
// Seen from the light's own side, its shadows are hidden.
float soil_gain(Soil soil, vec3 normal, vec3 to_light, vec3 to_eye) {
  float shown = min(0.12 + 1.3 * distance(to_light, to_eye), 1.0);
  float skyline = shown * (dot(soil.skyline.xy, to_light.xy) + soil.skyline.z * length(to_light.xy));
  float spread = shown * sqrt(soil.variance) * length(to_light.xy) + 1e-5;
  float ratio = max(dot(normal, to_light), 0.0) / spread;
  return max(ratio - skyline / spread, 0.0) / (ratio + 0.399 * exp(-ratio * (1.253 + 0.32 * ratio)));
}

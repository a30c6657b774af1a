// Paves and marks runways, after ICAO Annex 14, chapter 5.2. Each mark is averaged over the pixel in closed form, so
// none shimmers however far away it is. Needs ground.glsl and marks.glsl.

// As runway_signs.h describes it.
layout(binding = 14) uniform sampler2D runway_signs;

// The share of a pixel, given as its middle and its width, that lies between two values.
float between(vec2 pixel, float from, float to) {
  return max(min(pixel.x + 0.5 * pixel.y, to) - max(pixel.x - 0.5 * pixel.y, from), 0.0) / pixel.y;
}

// The same for stripes that start at multiples of `period`.
float striped(vec2 pixel, float period, float width) {
  vec2 ends = pixel.x + vec2(-0.5, 0.5) * pixel.y;
  vec2 whole = floor(ends / period);
  vec2 parts = min(ends - whole * period, width);
  return clamp(((whole.y - whole.x) * width + parts.y - parts.x) / pixel.y, 0.0, 1.0);
}

vec2 moved(vec2 pixel, float by) { return vec2(pixel.x - by, pixel.y); }

// `along` is from the threshold, and `right` is the pilot's.
float designator_at(uint signs, vec2 along, vec2 right, float scale) {
  vec2 cell = vec2(9.0, 24.0) * scale;
  bool has_letter = (signs >> 16) < 13u;
  float row = (along.x - 45.0) / cell.y;
  bool is_letter = has_letter && row < 1.0;
  float column = right.x / cell.x + (is_letter ? 0.5 : 1.0);
  uint sign = is_letter ? signs >> 16 : (column < 1.0 ? signs : signs >> 8) & 255u;
  if (row < 0.0 || row >= (has_letter ? 2.0 : 1.0) || column < 0.0 || column >= (is_letter ? 1.0 : 2.0)) return 0.0;
  vec2 texels = vec2(64.0 * right.y, 128.0 * along.y) / cell;
  float mipmap = min(0.5 * log2(texels.x * texels.y + 0.1 * dot(texels, texels)), 5.0);
  return textureLod(runway_signs, vec2((float(sign) + fract(column)) / 16.0, 1.0 - fract(row)), mipmap).r;
}

float paint_at(RunwayMark runway, vec2 along, vec2 right) {
  int end = along.x < 0.5 * runway.size.x ? 0 : 1;
  if (end == 1) {
    along.x = runway.size.x - along.x;
    right.x = -right.x;
  }
  along.x -= runway.displaced[end];
  vec2 aside = vec2(abs(right.x), right.y);
  float half_width = 0.5 * runway.size.y;
  float scale = min(runway.size.y / 45.0, 1.0);
  float numbered = 57.0 + 24.0 * scale * ((runway.signs[end] >> 16) < 13u ? 2.0 : 1.0);

  float paint = between(aside, half_width - 0.9, half_width) + between(along, 0.0, 1.8) * between(aside, -half_width, half_width);
  paint += between(along, 6.0, 36.0) * between(aside, 1.8, 3.45 * round(runway.size.y / 7.5) + 0.15) * striped(moved(aside, 1.8), 3.45, 1.8);
  paint += designator_at(runway.signs[end], along, right, scale);
  float middle = 0.5 * runway.size.x - runway.displaced[end];
  paint += between(right, -0.45, 0.45) * between(along, numbered, 1e5) * striped(moved(along, middle - 15.0), 50.0, 30.0);

  float aim = runway.aims[end];
  paint += between(along, aim, aim + 50.0 * scale) * between(aside, 9.0 * scale, 17.0 * scale);
  float pair = floor(along.x / 150.0 + 0.4);
  float bars = max(3.0 - floor((pair - 1.0) / 2.0), 1.0);
  if (scale > 0.6 && abs(150.0 * pair - aim) > 60.0) {
    paint += between(along, 100.0, min(950.0, middle - 150.0)) * striped(along, 150.0, 22.5) *
             between(aside, 9.0 * scale, (7.5 + 3.3 * bars) * scale) * striped(moved(aside, 9.0 * scale), 3.3 * scale, 1.8 * scale);
  }

  // Arrows lead to a displaced threshold.
  float to_tip = mod(-along.x - 10.0, 50.0);
  float head = between(moved(aside, 0.18 * to_tip), -0.45, 0.45) * step(to_tip, 10.0);
  paint += between(along, -runway.displaced[end], -10.0) * max(between(right, -0.45, 0.45) * striped(moved(along, 10.0), 50.0, 30.0), head);
  return min(paint, 1.0);
}

// `across` and `down` are what the offset gains from pixel to pixel.
void pave(inout Ground ground, vec3 offset, vec3 across, vec3 down) {
  if (!with_runways || marks.runway_count == 0) return;
  float least = 1e9;
  int nearest = 0;
  for (int i = 0; i < marks.runway_count; ++i) {
    vec2 half_size = 0.5 * marks.runways[i].size;
    vec2 spot = vec2(dot(vec4(offset, 1.0), marks.runways[i].along), dot(vec4(offset, 1.0), marks.runways[i].right));
    float beyond = length(max(abs(spot - vec2(half_size.x, 0.0)) - half_size, 0.0));
    if (beyond < least) nearest = i;
    least = min(least, beyond);
  }
  RunwayMark runway = marks.runways[nearest];
  vec2 along = vec2(dot(vec4(offset, 1.0), runway.along), length(vec2(dot(across, runway.along.xyz), dot(down, runway.along.xyz))) + 0.01);
  vec2 right = vec2(dot(vec4(offset, 1.0), runway.right), length(vec2(dot(across, runway.right.xyz), dot(down, runway.right.xyz))) + 0.005);
  ground.unsettled = 1.0 - smoothstep(250.0, 600.0, least);

  float half_width = 0.5 * runway.size.y;
  float shoulder = 0.1 * runway.size.y * runway.painted;
  float paved = between(along, -6.0 * shoulder, runway.size.x + 6.0 * shoulder) * between(right, -half_width - shoulder, half_width + shoulder);
  float full = between(along, 0.0, runway.size.x) * between(right, -half_width, half_width);

  // Traffic draws everything out along it, and leaves rubber where it lands.
  vec2 spot = vec2(along.x, right.x);
  float streaks = centred(textureLod(grit_texture, spot / vec2(2500.0, 45.0), log2(max(right.y * 5.7, along.y * 0.1)))).z;
  float blotches = centred(textureLod(grit_texture, spot / 90.0, 0.5 * log2(8.0 * right.y * along.y))).z;
  float grain = centred(textureLod(grit_texture, spot / 2.3, 0.5 * log2(12000.0 * right.y * along.y))).z;
  float landed = min(along.x - runway.displaced.x, runway.size.x - along.x - runway.displaced.y);
  float tracks = (abs(right.x) - 3.5) / (3.5 + right.y);
  float rubber = clamp(smoothstep(80.0, 330.0, landed) * smoothstep(1100.0, 450.0, landed) * exp(-tracks * tracks) * (0.6 + 1.3 * streaks), 0.0, 0.85) *
                 runway.painted * smoothstep(20.0, 40.0, runway.size.y);
  float joints = max(striped(along, 7.5, 0.04), striped(right, 7.5, 0.04)) * runway.painted * step(0.15, runway.albedo.g);

  vec3 albedo = runway.albedo * (1.0 + 0.22 * streaks + 0.2 * blotches + 0.3 * grain - 0.6 * joints) * mix(0.8, 1.0, full / max(paved, 1e-4));
  float paint = paint_at(runway, along, right) * runway.painted * between(along, 0.0, runway.size.x);
  albedo = mix(albedo, vec3(0.72, 0.72, 0.7) * (1.0 + 0.15 * grain + 0.15 * blotches), min(paint / max(paved, 1e-4), 1.0));
  ground.albedo = mix(ground.albedo, mix(albedo, vec3(0.018), rubber), paved);
  ground.normal = normalize(mix(ground.normal, vec3(0.0, 0.0, 1.0), paved));
  ground.tilt *= 1.0 - paved;
  ground.water *= 1.0 - paved;
  ground.paved = paved * runway.painted;
  ground.puddles = smoothstep(-0.35, 0.35, blotches + 0.6 * streaks);
}

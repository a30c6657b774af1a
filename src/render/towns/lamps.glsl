// Patterns of lamps, each filtered for the pixel. Each gives its sodium light and its white light, whose sum
// has a mean of 1 over the ground at any distance. Needs chart.glsl.

// With a roll in 0..1, this is 0 or 1 but for a soft edge, and its mean is `chance`.
float chosen(float roll, float chance) {
  return clamp((chance - roll) / (0.8 * min(chance, 1.0 - chance) + 1e-6) + 0.5, 0.0, 1.0);
}

// How much is left of a pattern with a period of 1, under a filter of this variance.
float sharpness(float variance) { return 1.0 - smoothstep(0.04, 0.17, variance); }
vec2 sharpness(vec2 variance) { return 1.0 - smoothstep(0.04, 0.17, variance); }

// A Gaussian that stays within half a period.
vec2 tooth(vec2 from_middle, vec2 variance) {
  vec2 narrowness = inversesqrt(min(variance, 0.04));
  vec2 x = from_middle * narrowness;
  return 0.4 * narrowness * exp(-0.5 * x * x);
}

struct Roads {
  // Metres from road to road, and from lamp to lamp.
  vec2 spacing;
  // The lamps of a stretch, which is lit or dark as a whole, and the chance that it is lit.
  float stretch;
  float chance;
  // The share of white stretches.
  float white;
  // Of the first stretch, and for all.
  ivec2 number;
  uint seed;
};

// Roads lie at whole x and their lamps between whole y. `shares` are those of the lamps and of their pools.
vec2 light_of(Roads roads, Spot spot, vec2 shares) {
  // The variances of a lamp and a pool, in square metres.
  const vec2 width = vec2(0.02, 42.0);
  const vec2 reach = vec2(0.02, 95.0);
  vec2 across = vec2(spot.blur[0].x, spot.blur[1].x);
  vec2 along = vec2(spot.blur[0].y, spot.blur[1].y);
  vec2 own_x = width / (roads.spacing.x * roads.spacing.x);
  float area = determinant(spot.blur);

  // A Gaussian in the plane is one across the road, times one along it that is centred where the filter's long
  // axis meets the road.
  float road = round(spot.at.x);
  float x = spot.at.x - road;
  vec2 variance_x = dot(across, across) + own_x;
  vec2 y = spot.at.y - x * dot(across, along) / variance_x;
  vec2 variance_y =
      (area * area + own_x * dot(along, along)) / variance_x + reach / (roads.spacing.y * roads.spacing.y);

  vec4 stretch = dice((roads.number + ivec2(road, floor(y.y / roads.stretch))) & 1023, roads.seed);
  vec4 lamp = dice(ivec2(mod(floor(y.x), roads.stretch), 0), seed_of(stretch));
  // Where a tooth is narrowed across the road it is narrowed along it too, or a lamp would be a dash.
  vec2 lamps = tooth(fract(y) - 0.5, variance_y * sqrt(min(0.04 / variance_x, 1.0))) * vec2(0.12 + 3.52 * lamp.x * lamp.x * lamp.x, 1.0);
  vec2 mean = vec2(1.0 - roads.white, roads.white);
  float white = step(stretch.z, roads.white);
  vec2 lit = vec2(1.0 - white, white) * (chosen(stretch.x, roads.chance) / roads.chance * (0.25 + 2.25 * stretch.y * stretch.y));
  lit = mix(mean, lit, sharpness(2.0 * variance_y.y / (roads.stretch * roads.stretch)));

  // From close by, most of a pool lies between the kerbs.
  vec2 profile = tooth(vec2(x), variance_x);
  float kerb = 5.0 / roads.spacing.x;
  float soft = 2.0 * sqrt(variance_x.x);
  profile.y = mix(profile.y, (1.0 - smoothstep(-soft, soft, abs(x) - kerb)) / (2.0 * kerb),
                  0.7 * clamp(2.0 - 2.0 * soft / kerb, 0.0, 1.0));

  vec2 sharp = sharpness(variance_x);
  return mean * dot(shares, 1.0 - sharp) +
         lit * dot(shares * sharp, profile * mix(vec2(1.0), lamps, sharpness(variance_y)));
}

// Both ways of a grid, for a spot in metres. `block` is the metres between its roads.
vec2 light_of_grid(Roads roads, vec2 block, Spot spot, vec2 shares) {
  // Each stretch runs from one crossing to the next.
  vec2 lamps = round(block / roads.spacing.y);
  vec2 gap = block / lamps;
  Roads first = Roads(vec2(block.x, gap.y), lamps.y, roads.chance, roads.white, roads.number, roads.seed);
  Roads second = Roads(vec2(block.y, gap.x), lamps.x, roads.chance, roads.white, roads.number, ~roads.seed);
  return mix(light_of(second, mapped(mat2(0.0, 1.0 / gap.x, 1.0 / block.y, 0.0), spot), shares),
             light_of(first, mapped(mat2(1.0 / block.x, 0.0, 0.0, 1.0 / gap.y), spot), shares),
             block.y / (block.x + block.y));
}

// A lamp somewhere in each square of 2^-level cells. It searches `columns` of them along the filter's long
// axis.
vec2 strays_of_level(Spot chart, int level, int columns, float chance) {
  float scale = float(1 << level);
  vec2 at = chart.at * scale;
  mat2 blur = chart.blur * scale;
  mat2 to_filter = inverse(blur);
  bool steep = abs(blur[1].y) > abs(blur[1].x);
  vec2 lead = steep ? at.yx : at;
  vec2 axis = steep ? blur[1].yx : blur[1];
  float first = round(lead.x - 0.5 * float(columns));
  vec2 sum = vec2(0.0);
  for (int i = 0; i < 2 * columns; ++i) {
    float column = first + float(i >> 1);
    float row = round(lead.y + axis.y * clamp((column + 0.5 - lead.x) / axis.x, -1.5, 1.5)) - float(i & 1);
    vec2 square = steep ? vec2(row, column) : vec2(column, row);
    vec4 roll = dice(((tile.chart_cell << level) + ivec2(square)) & ((1024 << level) - 1), uint(level));
    vec2 miss = to_filter * (square - at + roll.xy);
    float white = fract(roll.w * 16.0);
    sum += vec2(1.0 - white, white) * (exp(-0.5 * dot(miss, miss)) * chosen(roll.z, chance) * roll.w * roll.w);
  }
  return sum * (3.0 / (2.0 * pi * chance * abs(determinant(blur))));
}

// Lamps that stand on no street: yards, works and signs. Further off, fewer and brighter ones stand for them,
// so a town glitters at any distance.
vec2 light_of_strays(Spot chart, int columns, float chance) {
  const float finest = 8.0;
  const float most_contrast = 30.0;
  float side = max(2.8 * length(chart.blur[0]), 2.6 * length(chart.blur[1]) / float(columns - 1));
  float level = clamp(-log2(side), 1.0, finest);
  int coarse = int(level) - 1;
  vec2 light = mix(strays_of_level(chart, coarse, columns, chance),
                   strays_of_level(chart, coarse + 1, columns, chance), fract(level));
  float contrast = exp2(2.0 - 2.0 * level) / (2.0 * pi * abs(determinant(chart.blur)));
  float share = mix(min(most_contrast / contrast, 1.0), 1.0, smoothstep(finest - 2.0, finest, level));
  // From orbit, whole villages would twinkle.
  share *= smoothstep(1.0, 2.0, level) * (1.0 - smoothstep(0.002, 0.04, length(chart.blur[0])));
  return mix(vec2(0.5), light, share);
}

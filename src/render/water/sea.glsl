// The shape of the water within a pixel, and its foam. Needs setting.glsl, ground.glsl and marks.glsl.

#include "render/water/waves.glsl"

struct Water {
  // Northwards and eastwards.
  vec2 slope;
  // The variance of the slopes that are too small to see.
  float unseen;
  // One of those slopes, for each unit of their deviation. They make the glitter sparkle.
  vec2 glint;
  float foam;
  // Light that comes back up through bubbles and thin crests, as an albedo.
  float milk;
};

// Foam is lace, which closes as its cover nears 1.
float laced(float cover, vec2 place, float blur) {
  vec2 at = vec2(view.sea.northings.z, view.sea.eastings.z) + place / cascade_sides.z;
  float lace = 0.5 * noise_at(vec3(3.0 * at, 0.3)) * (1.0 - smoothstep(0.7, 3.0, blur)) +
               0.7 * noise_at(vec3(mat2(9.0, 7.0, -7.0, 9.0) * at, 0.7)) * (1.0 - smoothstep(0.25, 1.0, blur));
  if (!with_near_water) lace = 0.0;
  float hidden = 0.5 + 1.5 * smoothstep(0.1, 3.0, blur);
  float foam = smoothstep(-hidden, hidden + 0.6, (cover - 0.5) * 2.0 * (1.5 + 0.3 * hidden) - lace);
  return foam * (0.3 + 0.7 * foam) * min(6.0 * cover, 1.0);
}

void add_waves(inout Water water, vec2 place, float blur) {
  float open = tile_has_sea() ? 1.0 : 0.0;
  // Gusts ruffle it in patches, which also hide that the cascades repeat.
  vec2 wide = vec2(view.sea.northings.x, view.sea.eastings.x) + place / cascade_sides.x;
  float gust = noise_at(vec3(wide, 0.1)) * (1.0 - smoothstep(50.0, 300.0, blur));
  vec4 long_waves = open * (cascade_at(0, place, blur) + cascade_at(1, place, blur) + trains_at(place, blur));
  float near = 1.0 - smoothstep(1.8, 3.0, blur);
  vec4 chop = with_near_water ? cascade_at(2, place, blur) * (mix(0.5, 1.0, open) * near) : vec4(0.0);
  vec4 ripples = with_near_water ? cascade_at(3, place, blur) : vec4(0.0);
  float ruffled = max(1.0 + 0.2 * gust + 1.2 * long_waves.w, 0.2);
  vec4 sum = long_waves + ruffled * (chop + ripples);

  // Water crowds towards a crest, which makes it sharp.
  water.slope += sum.xy / max(1.0 - 1.6 * (long_waves.w + chop.w), 0.45);
  float longest = mix(min(view.sea.peak_length, 3.0), view.sea.peak_length, open);
  water.unseen = (0.0006 + 0.0042 * log(clamp(3.0 * blur, 0.1, max(longest, 0.1)) / 0.1)) * (1.0 + 0.2 * gust) +
                 0.004 * min(view.sea.height, 1.0);
  water.glint = 11.0 * textureLod(wave_maps, vec3(wide * exp2(clamp(floor(log2(22.0 / blur)), 0.0, 10.0)), 3.0), 0.0).xy;
  water.milk += 0.02 * open * max(long_waves.z / (view.sea.height + 0.3) + 2.0 * long_waves.w, 0.0);

  // The steepest crests break. Where they are too small to see, their mean cover is left.
  float steep = (long_waves.w + 0.35 * chop.w) / 0.11 + 0.1 * gust;
  float breaking = 0.55 - 0.36 * log(view.sea.whitecaps + 1e-9);
  float far = smoothstep(0.02, 0.25, blur / view.sea.peak_length);
  float cover = clamp(0.5 + 0.7 * (steep - breaking + 0.7 * far), 0.0, 1.0) * open;
  water.foam = max(laced(cover, place, blur), 0.7 * view.sea.whitecaps * far * open);
  water.milk += 0.05 * smoothstep(-1.2, 0.4, steep - breaking) * open;
}

// Breakers run in over the shallows, and the last of them reaches the shore.
void add_surf(inout Water water, Ground ground, vec2 place, float blur) {
  float shore = 1.0 - smoothstep(0.55, 1.0, textureLod(colour_texture, uv, max(ground.mipmap, 2.0)).a);
  float depth = 12.0 * (1.0 - ground.shallowness);
  float breaks = max(1.0 - depth / (1.3 * view.sea.height + 0.01), 0.0);
  float pulse = 0.5 + 0.5 * sin(2.0 * pi * view.sea.surge + 9.0 * depth + 7.0 * shore);
  float cover = max(shore * (0.45 + 0.4 * pulse) * (1.0 - smoothstep(3.0, 25.0, blur)), min(2.0 * breaks, 1.0) * (0.15 + 0.5 * pulse * pulse));
  if (tile_has_sea()) water.foam = max(water.foam, laced(cover * min(2.0 * view.sea.height, 1.0), place, blur));
}

// The churned water behind a hull, its bow wave, and Kelvin's wedge of 19.5 degrees.
void add_wake(inout Water water, vec2 place, float blur) {
  float least = 1e9;
  vec4 found = vec4(0.0);
  vec4 ship = vec4(1.0);
  vec2 ahead = vec2(1.0, 0.0);
  for (int i = 0; i < marks.wake_count; ++i) {
    WakePiece piece = marks.wakes[i];
    vec2 way = piece.ends.zw - piece.ends.xy;
    float share = clamp(dot(place - piece.ends.xy, way) / dot(way, way), 0.0, 1.0);
    vec2 miss = place - piece.ends.xy - way * share;
    if (dot(miss, miss) >= least) continue;
    least = dot(miss, miss);
    found = vec4(miss, mix(piece.behind_and_ages.xz, piece.behind_and_ages.yw, share));
    ship = piece.hull_and_speed;
    ahead = -normalize(way);
  }
  float aside = sqrt(least);
  vec2 outward = found.xy / (aside + 1e-4);
  float behind = found.z;
  float left = 1.0 - found.w;
  float drive = smoothstep(0.3, 5.0, ship.z);

  float astern = max(behind - ship.x, 0.0);
  float half_width = 0.5 * ship.y * sqrt(min(behind / (0.4 * ship.x), 1.0)) + 0.35 * sqrt(astern * ship.y / 8.0);
  float soft = 0.2 * ship.y + blur + 0.01 * astern;
  float churned = (1.0 - smoothstep(-soft, soft, aside - half_width)) * left * drive * smoothstep(0.85, 1.0, behind / ship.x);
  float rim = aside - half_width - 0.15 * ship.y - 0.16 * min(behind, 1.5 * ship.x);
  float bow = (1.0 - smoothstep(0.0, soft, rim)) * exp(min(rim, 0.0) / ship.y) * exp(-0.7 * behind / ship.x) * drive;
  float cover = max(churned * (0.27 + 0.6 * exp(-astern / (1.6 * ship.x))), min(1.25 * bow, 1.0));
  water.foam = max(water.foam, laced(cover, place, blur));
  water.milk += 0.08 * churned + 0.08 * bow;
  water.slope *= 1.0 - 0.6 * churned;

  float number = 9.81 / max(ship.z * ship.z, 1.0);
  float from_cusp = (aside - 0.354 * behind - 0.3 * ship.y) / (0.07 * behind + 0.4 * ship.y);
  float height = drive * left * inversesqrt(1.0 + 2.0 * behind / ship.x) * (1.0 - smoothstep(0.5, 2.0, blur * number));
  float feathers = sin(number * (1.22 * behind - 0.87 * aside)) * exp(-from_cusp * from_cusp);
  float across = sin(number * behind) * smoothstep(0.0, -2.0, from_cusp) * min(astern / ship.x, 1.0);
  water.slope += height * (0.3 * feathers * (0.82 * ahead + 0.58 * outward) + 0.07 * across * ahead);
}

// `blur` is the metres across the pixel.
Water water_at(Ground ground, vec3 offset, float blur) {
  vec2 place = on_sea_chart(offset);
  Water water = Water(vec2(0.0), 0.0, vec2(0.0), 0.0, 0.0);
  if (has_waves()) {
    add_waves(water, place, blur);
    add_surf(water, ground, place, blur);
  }
  if (with_wakes && marks.wake_count > 0) add_wake(water, place, blur);
  return water;
}

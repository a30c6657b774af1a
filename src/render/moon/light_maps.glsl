// Reads a tile's maps of shadows and of bounced light, which terrain/shadows/clearance_map.h and bounce.h
// describe. Needs tile.glsl and hapke.glsl. Directions are in the tangent frame.

layout(binding = 11) uniform sampler2D clearance_map;
layout(binding = 12) uniform sampler2D bounce_map;

struct Shade {
  // Degrees.
  float over_terrain;
  float over_rocks;
  // The share that small rocks leave.
  float left;
  // Metres.
  float depth;
};

// These take the tile's texture coordinates and mipmap.

Shade shade_at(vec2 at, float tile_mipmap) {
  if (!with_terrain_shadows) return Shade(16.0, 4.0, 1.0, 0.0);
  float mipmap = max(tile_mipmap + tile.to_clearance.w, tile.least_mipmap);
  vec4 texel = textureLod(clearance_map, tile.to_clearance.xy + at * tile.to_clearance.z, mipmap);
  return Shade(32.0 * texel.x - 16.0 + tile.clearance_shift, 4.0 - 8.0 * texel.z, 1.0 - texel.y,
               0.01 * (exp2(16.0 * texel.w) - 1.0));
}

float clearance_of(Shade shade) { return min(shade.over_terrain, shade.over_rocks); }

struct Surround {
  vec4 light;
  vec4 cosines;
  float earth_skyline;
  float openness;
};

// The tile's mipmap whose texels are most like the bounce map's.
float surround_mipmap() { return textureSize(bounce_map, 0).y > 32 ? 2.0 : 3.0; }

Surround surround_at(vec2 at, float tile_mipmap) {
  float side = float(textureSize(bounce_map, 0).y);
  vec2 in_tile = ((tile.to_clearance.xy + at * tile.to_clearance.z) * 256.0 - 4.0) / 248.0;
  vec2 first = (2.0 + in_tile * (side - 4.0)) / vec2(3.0 * side, side);
  float mipmap = max(tile_mipmap + log2(tile.to_clearance.z), tile.least_mipmap);
  vec4 roots = textureLod(bounce_map, first, mipmap);
  vec2 skyline = textureLod(bounce_map, first + vec2(2.0 / 3.0, 0.0), mipmap).xy;
  return Surround(roots * roots, textureLod(bounce_map, first + vec2(1.0 / 3.0, 0.0), mipmap), 64.0 * skyline.x - 32.0,
                  1.0 - skyline.y);
}

// What a direction has along the middle of each sector.
vec4 along_sectors(vec3 direction, vec3 first) {
  vec2 ahead = normalize(first.xy + 1e-9);
  vec2 parts = vec2(dot(direction.xy, ahead), direction.y * ahead.x - direction.x * ahead.y);
  return vec4(parts, -parts);
}

// Of light from four ways. `ahead` lies along the first, whose mean cosine on the slope is the first of `cosines`.
float bounced_along(vec3 ahead, vec4 light, vec4 cosines, vec3 slope, vec3 normal, vec3 to_eye, float roughness) {
  // Each way stands for an eighth of the circle, so it reaches surfaces that are turned from it, and shows little surge.
  vec4 level = sqrt(1.0 - cosines * cosines) * 0.96;
  vec4 uphill = along_sectors(slope, ahead);
  vec4 cos_light = level * (along_sectors(normal, ahead) - uphill * dot(normal, slope)) + cosines * dot(normal, slope);
  float spread = 0.2 * distance(normal, slope);
  cos_light = 0.5 * (cos_light + sqrt(cos_light * cos_light + spread * spread));
  // Bumps take a grazing light from each other, so that the slope gets no more than a smooth one (Smith 1967).
  vec4 ratio = cosines / roughness;
  light *= ratio / (ratio + 0.399 * exp(-ratio * (1.253 + 0.32 * ratio)));
  vec4 cos_phase = level * (along_sectors(to_eye, ahead) - uphill * dot(to_eye, slope)) + cosines * dot(to_eye, slope);
  return dot(light, rough_responses(cos_light, dot(normal, to_eye), sqrt(clamp(0.5 - 0.5 * cos_phase, 0.015, 1.0))));
}

// The radiance that the lit ground around gives a white surface, for a key light of 1. `slope` is the normal of the
// ground that the map was made for, and `roughness` the standard deviation of `normal` about that. Hapke's law
// bends too much across a sector to take only its middle, so neighbours also send some from between them.
float bounced(Surround around, vec3 slope, vec3 normal, float roughness, vec3 to_key, vec3 to_eye) {
  vec4 between = 0.5 * sqrt(around.light * around.light.yzwx);
  vec4 slanted = around.light * around.cosines;
  return bounced_along(to_key, max(around.light - 0.5 * (between + between.wxyz), 0.0), around.cosines, slope, normal, to_eye, roughness) +
         bounced_along(vec3(to_key.x - to_key.y, to_key.x + to_key.y, 0.0), between,
                       (slanted + slanted.yzwx) / (around.light + around.light.yzwx + 1e-20), slope, normal, to_eye, roughness);
}

// The share of the fill light that comes over the skyline.
float fill_share(Surround around, vec3 to_fill, vec3 point) {
  float clearance = degrees(to_fill.z * (1.0 + to_fill.z * to_fill.z / 6.0)) - around.earth_skyline;
  return smoothstep(-1.5, 1.5, clearance) * risen_share(level_of(point), to_fill.z, view.fill.radius);
}

// The share of the key light that comes over the smooth globe's horizon, which matters where there is no map.
float key_risen(vec3 to_key, vec3 point) { return risen_share(level_of(point), to_key.z, view.key.radius); }

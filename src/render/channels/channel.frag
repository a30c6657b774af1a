#version 450
// Warps a source picture into a channel, and blends it in linear light as MPCDI says.
#include "render/channels/channel.glsl"
#include "render/develop/resample.glsl"
#include "render/shading/tone.glsl"

layout(constant_id = 0) const bool is_encoded = true;
layout(constant_id = 1) const bool has_four_taps = false;
layout(constant_id = 2) const bool blends = false;
layout(constant_id = 3) const bool has_beta = false;
layout(constant_id = 4) const bool has_tables = false;

layout(binding = 1) uniform sampler2D source;
layout(binding = 3) uniform sampler2D alpha_map;
layout(binding = 4) uniform sampler2D beta_map;
layout(binding = 5) uniform sampler2D tables;
layout(location = 0) out vec4 colour;

vec3 entry(int index) {
  int width = textureSize(tables, 0).x;
  return texelFetch(tables, ivec2(index % width, index / width), 0).rgb;
}

vec3 through(Table table, vec3 value) {
  vec3 at = clamp((value - table.low) * table.scale, 0.0, 1.0) * float(table.side - 1);
  ivec3 cell = min(ivec3(at), table.side - 2);
  vec3 share = at - vec3(cell);
  vec3 sum = vec3(0.0);
  if (table.first >= 0) {
    for (int i = 0; i < 3; ++i) sum[i] = mix(entry(table.first + cell[i])[i], entry(table.first + cell[i] + 1)[i], share[i]);
    return sum;
  }
  for (int i = 0; i < 8; ++i) {
    ivec3 step = ivec3(i, i >> 1, i >> 2) & 1;
    vec3 weights = mix(1.0 - share, share, vec3(step));
    ivec3 corner = cell + step;
    sum += weights.x * weights.y * weights.z * entry(-1 - table.first + corner.r + table.side * (corner.g + table.side * corner.b));
  }
  return sum;
}

vec3 raised(vec3 value, float power) { return pow(max(value, 1e-20), vec3(power)); }

vec3 share_in(sampler2D map, vec2 place, float is_grey) {
  vec3 share = textureLod(map, place, 0.0).rgb;
  return mix(share, share.rrr, is_grey);
}

// From the square of the picture's values.
vec3 blended(vec3 squared, vec2 place) {
  vec3 light = raised(squared, 0.5 * tile.decode_gamma);
  if (has_tables) {
    if (tile.decode.side > 0) light = through(tile.decode, sqrt(squared));
    if (tile.correct.side > 0) light = through(tile.correct, light);
    light = clamp(mat3(tile.primaries) * light, 0.0, 1.0);
  }
  light *= share_in(alpha_map, place, tile.is_grey.x);
  if (has_beta) light = mix(light, vec3(1.0), share_in(beta_map, place, tile.is_grey.y));
  vec3 value = has_tables && tile.encode.side > 0 ? through(tile.encode, light) : raised(light, 1.0 / tile.encode_gamma);
  // At night a step of the display is much of the light, and rounding would draw the blend's contours.
  return value + dither(gl_FragCoord.xy) * (1.0 - smoothstep(0.1, 0.25, value));
}

vec3 tap(Spot spot, float x, float y) {
  vec3 pixel = spot.middle + x * spot.across + y * spot.down;
  return light_at(source, pixel.xy / pixel.z, is_encoded);
}

void main() {
  Spot spot = spot_of(gl_FragCoord.xy, vec2(textureSize(source, 0)));
  if (!spot.is_shown) discard;
  vec3 light = has_four_taps ? (tap(spot, -0.25, -0.25) + tap(spot, 0.25, -0.25) + tap(spot, -0.25, 0.25) + tap(spot, 0.25, 0.25)) / 4.0
                             : tap(spot, 0.0, 0.0);
  colour = vec4(!is_encoded ? light * tile.gain : blends ? blended(light, spot.place) : sqrt(light), 1.0);
}

// Finds where a pixel of a channel lies in one of its source pictures.

// As Table and TileUniforms in channel_pass.cpp.
struct Table {
  vec3 low;
  int side;
  vec3 scale;
  // Of its first entry; -1 less that for a cube.
  int first;
};

layout(binding = 0) uniform Tile {
  mat4 pixel_from_point;
  vec2 corner;
  vec2 per_pixel;
  float margin;
  float gain;
  float decode_gamma;
  float encode_gamma;
  // 1 for a map that has only red.
  vec4 is_grey;
  mat4 primaries;
  Table decode;
  Table correct;
  Table encode;
} tile;

layout(binding = 2) uniform sampler2D lattice;

// In the source's pixels, times a depth, and that depth; with the steps to the next pixels.
struct Spot {
  vec2 place;
  vec3 middle;
  vec3 across;
  vec3 down;
  bool is_shown;
};

// Filtered by hand: a device's weights have too few bits.
Spot spot_of(vec2 pixel, vec2 source_size) {
  vec2 place = (pixel - tile.corner) * tile.per_pixel;
  vec2 cells = vec2(textureSize(lattice, 0) - 1);
  vec2 cell = min(floor(place * cells), cells - 1.0);
  vec2 share = place * cells - cell;
  vec4 first = texelFetch(lattice, ivec2(cell), 0);
  vec4 second = texelFetch(lattice, ivec2(cell) + ivec2(1, 0), 0);
  vec4 top = mix(first, second, share.x);
  vec4 bottom = mix(texelFetch(lattice, ivec2(cell) + ivec2(0, 1), 0), texelFetch(lattice, ivec2(cell) + 1, 0), share.x);
  vec4 point = mix(top, bottom, share.y);
  vec3 middle = (tile.pixel_from_point * vec4(point.xyz, 1.0)).xyz;
  vec2 steps = cells * tile.per_pixel;
  vec2 inside = min(middle.xy - tile.margin * middle.z, (source_size - tile.margin) * middle.z - middle.xy);
  return Spot(place, middle, mat3(tile.pixel_from_point) * (second - first).xyz * steps.x,
              mat3(tile.pixel_from_point) * (bottom - top).xyz * steps.y,
              point.w > 0.0 && middle.z > 0.0 && min(inside.x, inside.y) >= 0.0);
}

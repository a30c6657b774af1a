// The twins of optics::Warp, and of WarpConstants in lenses.cpp.
layout(std430, binding = 20) readonly buffer Lattice { vec2 places[]; };

layout(push_constant) uniform Warp {
  ivec2 cells;
  vec2 cells_per_pixel;
  // The picture holds a display's values, and not radiance.
  bool is_encoded;
} warp;

// Where a pixel lies in the pinhole picture: its middle, and the steps to its neighbours.
struct Footprint {
  vec2 middle;
  mat2 steps;
};

Footprint footprint_of(vec2 pixel) {
  vec2 at = pixel * warp.cells_per_pixel;
  ivec2 cell = min(ivec2(at), warp.cells - 1);
  vec2 share = at - vec2(cell);
  int upper = cell.y * (warp.cells.x + 1) + cell.x;
  int lower = upper + warp.cells.x + 1;
  vec2 top = mix(places[upper], places[upper + 1], share.x);
  vec2 bottom = mix(places[lower], places[lower + 1], share.x);
  return Footprint(mix(top, bottom, share.y), mat2((places[upper + 1] - places[upper]) * warp.cells_per_pixel.x,
                                                   (bottom - top) * warp.cells_per_pixel.y));
}

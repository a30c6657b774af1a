// One tile's draw; the twin of TileConstants in tile_draw.h.
layout(push_constant) uniform Tile {
  vec3 origin;
  // The densest mesh being drawn, with bit 16 set if it has sea; and how far its own vertices have come from the mesh
  // below.
  int density;
  vec3 face_x;
  float density_morph;
  // From the tile's 0..1 to texture coordinates: offset, then scale.
  vec3 to_texture;
  float morph;
  vec3 to_detail;
  float least_mipmap;
  // A skirt's depth: so much per metre from the eye, and so many metres more.
  vec2 skirt;
  // The eye's ChartPlace. For regolith, the first is the tile's corner on its face, of which 2^32 is the side.
  ivec2 chart_cell;
  vec2 chart_place;
  // A bit for each that may shade it.
  uint shadow_windows;
  // Degrees to add to its clearance map.
  float clearance_shift;
  // From its texture coordinates to that map's: offset, scale, and the change of mipmap.
  vec4 to_clearance;
} tile;

// Of the ground at an offset. Needs view.glsl.
mat3 tangent_frame(vec3 offset) {
  vec3 up = up_at(in_air(offset));
  vec3 x = normalize(tile.face_x - up * dot(tile.face_x, up));
  return mat3(x, cross(up, x), up);
}

bool tile_has_sea() { return tile.density > 0xffff; }

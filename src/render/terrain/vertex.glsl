// Places a vertex of a tile. Needs view.glsl.
#include "render/terrain/tile.glsl"

// As TileVertex: the position and the rise to the parent; then the same for the mesh below.
layout(location = 0) in vec4 own;
layout(location = 1) in vec4 coarser;
// Column, row, the density at which it appears, and 1 on a skirt's hem.
layout(location = 2) in uvec4 grid;

const float mesh_cells = 64.0;

// Returns the vertex's offset, and gives its tangent frame.
vec3 place_vertex(out mat3 frame) {
  float absent = int(grid.z) == (tile.density & 0xffff) ? 1.0 - tile.density_morph : 0.0;
  vec3 offset = tile.origin + (own.xyz + coarser.xyz * absent);
  frame = tangent_frame(tile.origin + own.xyz);
  offset += frame[2] * (mix(own.w, coarser.w, absent) * (1.0 - tile.morph));

  // Skirts flare a little, so that they also close a seam seen from straight above.
  vec2 outward = vec2(equal(grid.xy, uvec2(mesh_cells))) - vec2(equal(grid.xy, uvec2(0)));
  float depth = min(tile.skirt.x * length(offset), 100.0 * view.planet_radius);
  return offset + frame * vec3(0.08 * depth * outward, -depth - tile.skirt.y) * float(grid.w);
}

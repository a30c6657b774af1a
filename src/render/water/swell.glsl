// Lifts a tile's vertices onto the waves. Needs view.glsl and vertex.glsl.

#include "render/terrain/textures.glsl"
#include "render/water/waves.glsl"

// Metres. They die down at the shore.
float swell_at(vec3 offset) {
  if (!has_waves() || !tile_has_sea()) return 0.0;
  vec2 place = on_sea_chart(offset);
  float blur = 0.6 * view.sea.vertex_angle * length(offset);
  float height = cascade_at(0, place, blur).z + cascade_at(1, place, blur).z + cascade_at(2, place, blur).z + trains_at(place, blur).z;
  float water = textureLod(colour_texture, tile.to_texture.xy + vec2(grid.xy) * (tile.to_texture.z / mesh_cells), 2.0).a;
  return (height + view.sea.tide) * smoothstep(0.6, 0.98, water);
}

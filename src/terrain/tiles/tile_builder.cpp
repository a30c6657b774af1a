#include "terrain/tiles/tile_builder.h"

#include "terrain/tiles/tile_mesh.h"
#include "terrain/tiles/tile_textures.h"

namespace earthrise::terrain {

Tile build_tile(const Ground& ground, const TileKey& key, bool with_textures, double made_up_texel,
                Reading& reading) {
  const Layers& layers = ground.layers();
  reading.used_stand_in = false;
  Tile tile = build_mesh(layers, key, reading);
  if (!with_textures) return tile;

  tile.textures = build_textures(layers, key, reading);
  const Cap extent = extent_of(key);
  const double finest = std::min({made_up_texel, layers.finest_resolution(Role::elevation, extent),
                                  layers.finest_resolution(Role::imagery, extent)});
  tile.shape.finer_textures = tile_size(ground.planet().body(), key.level) / texture_span > finest;
  tile.shape.stand_in = reading.used_stand_in;
  return tile;
}

}  // namespace earthrise::terrain

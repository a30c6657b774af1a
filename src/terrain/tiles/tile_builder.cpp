#include "terrain/tiles/tile_builder.h"

#include "terrain/land/land_use.h"
#include "terrain/tiles/tile_mesh.h"
#include "terrain/tiles/tile_rocks.h"
#include "terrain/tiles/tile_textures.h"
#include "terrain/tiles/tile_trees.h"

namespace earthrise::terrain {
namespace {

/// Down to the shadows of a moonscape's pebbles.
constexpr double moonscape_texels_in_one = 180;

/// A tile's box holds the rocks of all finer ones too.
void make_room_for_rocks(const Moonscape& moonscape, Tile& tile) {
  const double widest = tile.rocks.empty() ? smallest_rock * 4 : tile.rocks.front().form.diameter;
  const double reach = moonscape.reach_of_rocks(0) / (2 * smallest_rock) * widest;
  tile.shape.low -= reach;
  tile.shape.high += reach;
  tile.shape.top += reach;
}

}  // namespace

Tile build_tile(const Ground& ground, const TileKey& key, bool with_textures, const Detail& detail,
                Reading& reading) {
  const Layers& layers = ground.layers();
  reading.used_stand_in = false;
  Tile tile = build_mesh(layers, key, reading);
  const double texel = tile_size(ground.planet().body(), key.level) / texture_span;
  const Moonscape* moonscape = layers.moonscape();
  if (moonscape != nullptr) {
    // It is drawn until a texel spans `texel_pixels`, or on a plain some more.
    tile.rocks = rocks_on(*moonscape, tile, 0.55 * texel / detail.texel_pixels);
    make_room_for_rocks(*moonscape, tile);
  }
  if (layers.land_use() != nullptr && layers.land_use()->has_trees()) {
    tile.shape.high.z += tallest_tree / 2;
    tile.shape.top += tallest_tree / 2;
  }
  if (!with_textures) return tile;

  Growth growth;
  tile.textures = build_textures(layers, key, reading, &growth);
  if (!growth.cells.empty()) tile.trees = trees_on(tile, *tile.textures, growth);
  const Cap extent = extent_of(key);
  const double finest = std::min({detail.made_up_texel / (moonscape != nullptr ? moonscape_texels_in_one : 1),
                                  layers.finest_resolution(Role::elevation, extent),
                                  layers.finest_resolution(Role::imagery, extent)});
  tile.shape.finer_textures = texel > finest;
  tile.shape.stand_in = reading.used_stand_in;
  return tile;
}

}  // namespace earthrise::terrain

#pragma once

#include "terrain/ground.h"
#include "terrain/tiles/tile.h"

namespace earthrise::terrain {

struct Reading;

/// Makes a tile from the sources alone, unless a hurried `reading` makes it a stand-in.
/// Textures get finer as long as the rasters do, and in any case until a texel is under `made_up_texel`
/// metres. Safe from any thread; reads from disk.
[[nodiscard]] Tile build_tile(const Ground& ground, const TileKey& key, bool with_textures,
                              double made_up_texel, Reading& reading);

}  // namespace earthrise::terrain

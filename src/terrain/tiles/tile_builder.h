#pragma once

#include "terrain/ground.h"
#include "terrain/tiles/viewpoint.h"

namespace earthrise::terrain {

struct Reading;

/// Makes a tile from the sources alone, unless a hurried `reading` makes it a stand-in.
/// Textures get finer as long as the rasters do, and in any case down to the detail's made-up texel.
/// Safe from any thread; reads from disk.
[[nodiscard]] Tile build_tile(const Ground& ground, const TileKey& key, bool with_textures,
                              const Detail& detail, Reading& reading);

}  // namespace earthrise::terrain

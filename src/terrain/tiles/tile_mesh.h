#pragma once

#include "terrain/surface/layers.h"
#include "terrain/tiles/tile.h"

namespace earthrise::terrain {

/// A tile with its vertices, bounds and errors, and no textures.
[[nodiscard]] Tile build_mesh(const Layers& layers, const TileKey& key, Reading& reading);

}  // namespace earthrise::terrain

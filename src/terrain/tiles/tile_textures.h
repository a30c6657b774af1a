#pragma once

#include "terrain/surface/layers.h"
#include "terrain/tiles/tile.h"

namespace earthrise::terrain {

[[nodiscard]] TileTextures build_textures(const Layers& layers, const TileKey& key, Reading& reading);

}  // namespace earthrise::terrain

#pragma once

#include "terrain/surface/layers.h"
#include "terrain/tiles/tile.h"

namespace earthrise::terrain {

/// What may grow on a texel: the chance of a tree, that of its being a conifer, and its usual height.
using Growth = Grid<glm::vec3>;

/// Fills `growth` for the first mipmap, if the ground has trees anywhere.
[[nodiscard]] TileTextures build_textures(const Layers& layers, const TileKey& key, Reading& reading,
                                          Growth* growth = nullptr);

}  // namespace earthrise::terrain

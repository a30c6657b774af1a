#pragma once

#include "terrain/tiles/tile_textures.h"

namespace earthrise::terrain {

/// Metres.
inline constexpr double tallest_tree = 70;

/// Those of a tile with textures. A tree's place and rank follow from where it is, so every tile that is fine
/// enough for its rank has it.
[[nodiscard]] std::vector<TileTree> trees_on(const Tile& tile, const TileTextures& textures,
                                             const Growth& growth);

}  // namespace earthrise::terrain

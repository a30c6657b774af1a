#pragma once

#include "terrain/moonscape/moonscape.h"
#include "terrain/tiles/tile.h"

namespace earthrise::terrain {

/// Those of `least` metres or more whose middles lie in a tile, on its vertices. Each rock is in one tile of
/// a level.
[[nodiscard]] std::vector<TileRock> rocks_on(const Moonscape& moonscape, const Tile& tile, double least);

/// Where a place of a tile's face lies in the tile's 0..1.
[[nodiscard]] glm::dvec2 place_in_tile(const TileKey& key, const glm::dvec3& up);

}  // namespace earthrise::terrain

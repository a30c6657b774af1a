#pragma once

#include "terrain/tiles/pager.h"

namespace earthrise::terrain {

/// Clears from each tile's `blocks` those that lie outside the view or behind nearer ground, and drops the
/// tiles that have none left. The picture does not change. Skirts hang by up to `skirt_angle` radians.
void drop_hidden_blocks(std::vector<ChosenTile>& tiles, const Body& body, const Viewpoint& viewpoint,
                        double skirt_angle);

}  // namespace earthrise::terrain

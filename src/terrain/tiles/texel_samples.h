#pragma once

#include "terrain/surface/layers.h"
#include "terrain/tiles/noise.h"

// The data at each place of a texture's grid, for texels `texel` metres wide. Where the data are much coarser
// than that, they are sampled at every few places and interpolated between, which is far quicker and looks
// the same.
namespace earthrise::terrain {

/// `filter` is `smooth` or `broad`. Where there is a moonscape, these are the measured heights under it.
[[nodiscard]] std::vector<HeightSample> texel_heights(const Layers& layers, const TileGrid& grid,
                                                      double texel, Filter filter, Reading& reading);
/// Empty if there is no imagery.
[[nodiscard]] std::vector<ColourSample> texel_colours(const Layers& layers, const TileGrid& grid,
                                                      double texel, Reading& reading);

}  // namespace earthrise::terrain

#pragma once

#include "terrain/surface/layers.h"
#include "terrain/tiles/noise.h"

namespace earthrise::terrain {

/// What a texture shows below the resolution of the data, for each place of its grid. It only colours and
/// shades the ground, and never moves it.
struct MadeUpDetail {
  /// As in `Site`.
  std::vector<float> patches;
  std::vector<float> grain;
  std::vector<float> ribs;
  /// Heights with slopes near 1, to tilt normals by.
  std::vector<float> relief;
};

/// With only the octaves that texels `texel` metres wide can show.
[[nodiscard]] MadeUpDetail make_up_detail(const TileGrid& grid, const Body& body, double texel,
                                          const std::vector<HeightSample>& heights, bool with_relief);

}  // namespace earthrise::terrain

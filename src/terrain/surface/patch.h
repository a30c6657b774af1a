#pragma once

#include <vector>

#include "terrain/cube.h"
#include "terrain/raster/georeference.h"

namespace earthrise::terrain {

/// A square grid of places to sample together, or a single place.
struct Patch {
  int side = 1;
  /// The up direction at each place, in rows.
  std::vector<glm::dvec3> up;
  /// Metres that each sample stands for; finer detail is averaged away. 0 asks for full resolution.
  double spacing = 0;
  Cap extent;
};

[[nodiscard]] Patch patch_at(const LatLon& where);

/// Of places that lie evenly, in `side` rows.
[[nodiscard]] Patch patch_of(std::vector<glm::dvec3> ups, int side, double spacing);

/// `side` by `side` places, `step` apart from (`first`, `first`), in the tile's own 0..1 coordinates.
[[nodiscard]] Patch patch_of_tile(const TileKey& key, double first, double step, int side, double spacing);

[[nodiscard]] Cap extent_of(const TileKey& key);

/// The pixel coordinates of each place; NaN for those far outside the raster. PROJ transforms only a lattice,
/// which is made finer until the places between its points are right to a few hundredths of their spacing.
[[nodiscard]] std::vector<glm::dvec2> locate(const Patch& patch, const Georeference& place);

}  // namespace earthrise::terrain

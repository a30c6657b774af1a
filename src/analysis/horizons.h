#pragma once

#include "analysis/map_grid.h"

namespace earthrise::analysis {

/// Metres within which any ground of the body could be on the skyline of an eye so high above sea level.
[[nodiscard]] double horizon_reach(const Body& body, double height);
/// Metres above sea level.
[[nodiscard]] inline double highest_peak(const Body& body) {
  return body.kind == BodyKind::moon ? 10800 : 8850;
}

/// The skylines from all posts of one tile of a map.
struct Horizons {
  /// At the tile's middle. The first azimuth lies along its x axis, and the others follow anticlockwise.
  MapFrame frame;
  int side = 0;
  int azimuths = 0;
  /// With a margin of `margin` around the tile's own.
  Posts posts;
  int margin = 0;
  /// The sine of each one's elevation: all posts for one azimuth, then all for the next.
  std::vector<float> sines;

  [[nodiscard]] const float* towards(int azimuth) const {
    return &sines[static_cast<size_t>(azimuth % azimuths) * side * side];
  }
};

/// From `mast` metres over each post. `side` is a power of two, from 16. Depends on nothing but its
/// arguments. Reads from disk, and is safe from any thread.
[[nodiscard]] Horizons horizons_of(const terrain::Ground& ground, const Georeference& map, glm::ivec2 corner,
                                   int side, double mast, int azimuths);

}  // namespace earthrise::analysis

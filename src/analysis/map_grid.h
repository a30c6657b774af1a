#pragma once

#include "terrain/ground.h"
#include "terrain/raster/georeference.h"
#include "terrain/raster/grid.h"

namespace earthrise::analysis {

using terrain::Georeference;
using terrain::Grid;

struct MapChoice {
  /// It holds these, and so many metres more each way. With none, it is all of the finest rasters.
  std::vector<LatLon> places;
  double margin = 0;
  /// Metres. Absent: that of the finest raster at any of them.
  std::optional<double> resolution;
};

/// The posts of a raster, so that nothing is resampled. Where those bend too much for straight lines to be
/// followed, a stereographic grid of its own. Throws InputError.
[[nodiscard]] Georeference map_grid(const terrain::Ground& ground, const MapChoice& choice);

/// A map is cut into squares of this side.
[[nodiscard]] int tile_side_of(const Georeference& map, const Body& body);
/// The first pixel of each, row by row.
[[nodiscard]] std::vector<glm::ivec2> tile_corners(const Georeference& map, int side);

/// The level plane at one point of a map.
struct MapFrame {
  MapFrame(const Georeference& map, const Body& body, glm::dvec2 at);

  glm::dvec2 pixel;
  /// East, north and up.
  glm::dmat3 axes;
  /// Metres along the first two, for each pixel.
  glm::dmat2 metres_from_pixels;
};

/// A square of a map's posts, which may reach beyond it.
struct Posts {
  Grid<glm::dvec3> ups;
  /// Of the ground or the sea, in metres above sea level.
  Grid<double> heights;
  Grid<uint8_t> has_data;
};

/// Reads from disk. Safe from any thread.
[[nodiscard]] Posts posts_of(const terrain::Ground& ground, const Georeference& map, glm::ivec2 corner,
                             int side);
/// The same for posts that are `stride` pixels apart in a frame, along great circles from its middle.
[[nodiscard]] Posts far_posts_of(const terrain::Ground& ground, const MapFrame& frame, glm::dvec2 corner,
                                 int side, double stride);

/// Metres of rise for each metre along the frame's axes, by the posts on either side.
[[nodiscard]] glm::dvec2 gradient_at(const Posts& posts, const MapFrame& frame, int x, int y);

}  // namespace earthrise::analysis

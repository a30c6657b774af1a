#pragma once

#include <vector>

#include "optics/view.h"

namespace earthrise::optics {

/// How to draw a distorted view: as a pinhole view that holds all of it, from which each pixel is then taken.
struct Warp {
  View pinhole;
  /// Of an even lattice that spans the distorted picture from edge to edge.
  glm::ivec2 cells;
  /// For its corners, in rows from the top: pixels from the pinhole picture's top left corner.
  std::vector<glm::vec2> places;
};

/// The pinhole view has at least `oversampling` pixels across each distorted one, unless it would then have
/// more than 24 million, or 8,000 on a side. The view's lens must have no `blind_pixel`.
[[nodiscard]] Warp warp_of(const View& view, double oversampling);

}  // namespace earthrise::optics

#pragma once

#include "core/crew.h"
#include "terrain/cube.h"
#include "trace/subject.h"

namespace earthrise::trace {

/// A *plot* is a tile of the quadtree, as a grid of so many cells a side.
inline constexpr int plot_cells = 64;
inline constexpr int plot_side = plot_cells + 1;

struct PlannedPlot {
  terrain::TileKey key;
  bool is_in_view = false;
};

struct Plan {
  /// They cover the whole planet once. The coarsest come first.
  std::vector<PlannedPlot> plots;
  /// Above 1 if there would have been too many, and some are coarser than wanted by up to this factor.
  double coarsening = 1;
};

/// Cells span at most 1.5 pixels in view. Outside it they grow by 1/64 of their distance from it, and less
/// on the way to the first disc. The subject must have ground. Reads from disk.
[[nodiscard]] Plan plan_land(const Subject& subject, const Crew& crew);

}  // namespace earthrise::trace

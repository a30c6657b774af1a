#pragma once

#include <cstdint>
#include <functional>

#include "terrain/raster/grid.h"

namespace earthrise::terrain {

/// A run of cells in one row, from `first` to `last` included.
struct Run {
  int y;
  int first;
  int last;
};

using Region = std::vector<Run>;

/// Calls `visit` with each set of non-zero cells that are joined by their sides, or across the left and right
/// edges if the grid `wraps`.
void for_each_region(Grid<uint8_t> marked, bool wraps, const std::function<void(const Region&)>& visit);

void paint(const Region& region, uint8_t value, Grid<uint8_t>& grid);
[[nodiscard]] int64_t area_of(const Region& region);

}  // namespace earthrise::terrain

#pragma once

#include "terrain/raster/raster.h"

namespace earthrise {
class Log;
}

namespace earthrise::terrain {

struct HeightRange {
  /// Metres over the raster's datum.
  double lowest = INFINITY;
  double highest = -INFINITY;
  double void_share = 0;
};

/// Reads every pixel of an elevation raster, and warns of any that cannot be read.
[[nodiscard]] HeightRange height_range(const Raster& raster, Log& log);

}  // namespace earthrise::terrain

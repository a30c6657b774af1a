#pragma once

#include <span>

#include "geo/body.h"

namespace earthrise::terrain {

// What no elevation raster can tell by itself about the Earth's seas.

/// Drained land all over the world lies below sea level, but no further than this.
inline constexpr double deepest_fen = -8;

/// Whether ground of this height (below sea level) lies in one of the Earth's dry depressions or behind the
/// Dutch dykes. A raster may be too coarse to show what keeps the sea out, or may end before it.
[[nodiscard]] bool is_dry_lowland(const LatLon& where, double height);

/// A place in each sea whose way to the ocean is too narrow for a coarse raster.
[[nodiscard]] std::span<const LatLon> inland_seas();

}  // namespace earthrise::terrain

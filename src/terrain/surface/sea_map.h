#pragma once

#include "terrain/surface/voids.h"

namespace earthrise::terrain {

/// Which of one raster's ground at or below sea level joins the ocean. It does if it is deeper than a fen and
/// reaches the raster's edge, holds a known sea, is the largest such region of a global raster, or is a flat
/// expanse at exactly 0, as SRTM marks the sea.
class SeaMap {
 public:
  /// Stored heights less `datum_shift` are heights above sea level.
  SeaMap(const Pyramid<float>& pyramid, const VoidFiller& filler, const Collar& collar, float datum_shift,
         Reading& reading);

  /// For a place known to be at or below sea level. If its height is an average, the low ground may lie
  /// beside it.
  [[nodiscard]] bool is_sea(glm::dvec2 pixel, bool averaged) const;
  [[nodiscard]] size_t bytes() const { return cells_.bytes(); }

 private:
  int level_;
  bool wraps_;
  Grid<uint8_t> cells_;
};

}  // namespace earthrise::terrain

#pragma once

#include "terrain/raster/level_view.h"
#include "terrain/surface/cover.h"

namespace earthrise::terrain {

/// The finest level of a raster that is small enough to survey whole, for what is joined to what.
[[nodiscard]] int survey_level(const Pyramid<float>& pyramid);

/// The empty border around a raster's data, as left by reprojection or clipping. It lies outside the raster.
/// All other missing pixels are voids, which lie inside and are filled.
class Collar {
 public:
  Collar(const Pyramid<float>& pyramid, Reading& reading);

  /// The cover of the rectangle, less the collar.
  [[nodiscard]] Cover cut_from(Cover rectangle, glm::dvec2 pixel) const;
  /// For a cell of the survey level.
  [[nodiscard]] bool holds(int x, int y) const { return mask_.holds(x, y) && mask_.at(x, y) != 0; }
  [[nodiscard]] size_t bytes() const { return mask_.bytes() + blurred_.bytes(); }

 private:
  int level_;
  int radius_;
  /// Empty if there is no collar.
  Grid<uint8_t> mask_;
  /// The share of collar within `radius_`, in 255ths, with a margin of that radius all round.
  Grid<uint8_t> blurred_;
};

/// Fills missing heights from their surroundings in the same raster. Safe from any thread.
class VoidFiller {
 public:
  explicit VoidFiller(const Pyramid<float>& pyramid) : pyramid_(pyramid) {}

  /// The pyramid's block, with no voids.
  [[nodiscard]] Pyramid<float>::BlockPtr block(int level, glm::ivec2 index, Reading& reading) const;
  [[nodiscard]] LevelView<float> view(int level, Reading& reading) const;

 private:
  [[nodiscard]] Block<float> fill(int level, glm::ivec2 index, glm::ivec2 size, Reading& reading) const;

  const Pyramid<float>& pyramid_;
};

}  // namespace earthrise::terrain

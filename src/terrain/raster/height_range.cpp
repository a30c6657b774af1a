#include "terrain/raster/height_range.h"

#include "terrain/raster/pyramid.h"

namespace earthrise::terrain {

HeightRange height_range(const Raster& raster, Log& log) {
  Storage storage({.memory_budget = 0}, log);
  const Pyramid<float> pyramid(raster, storage);
  const glm::ivec2 size = raster.place.size();
  Reading reading;
  HeightRange range;
  int64_t voids = 0;
  for (int y = 0; y * block_side < size.y; ++y) {
    for (int x = 0; x * block_side < size.x; ++x) {
      const auto block = pyramid.block(0, {x, y}, reading);
      for (const double height : block->cells) {
        voids += std::isnan(height) ? 1 : 0;
        range.lowest = std::fmin(range.lowest, height);
        range.highest = std::fmax(range.highest, height);
      }
    }
  }
  range.void_share = static_cast<double>(voids) / size.x / size.y;
  return range;
}

}  // namespace earthrise::terrain

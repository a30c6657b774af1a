#pragma once

#include "terrain/raster/grid.h"
#include "terrain/sources.h"

namespace earthrise::terrain {

/// A raster's values, as they would be seen from far above its middle.
struct FlatMap {
  BodyKind body = BodyKind::earth;
  /// From an up direction to 0..1 over `values`, less a half; and its cosine from the middle.
  glm::dmat3 place_from_up{1};
  /// NaN for none. At most 2,048 a side.
  Grid<float> values;
  std::string description;
};

/// Reads the first band. Throws InputError.
[[nodiscard]] FlatMap read_flat_map(const std::filesystem::path& file);

}  // namespace earthrise::terrain

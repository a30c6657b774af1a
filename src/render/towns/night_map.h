#pragma once

#include "geo/body.h"
#include "media/image.h"
#include "terrain/raster/grid.h"

namespace earthrise::render {

inline constexpr const char* packaged_night_map =
    "/usr/share/marble/data/maps/earth/citylights/citylights.jpg";

/// Where the Earth is lit at night. A texel's *value* is in 0..1, and its light is the fourth power of that.
class NightMap {
 public:
  /// Columns from 180 degrees west, and rows from the north pole.
  static constexpr glm::ivec2 size{4096, 2048};

  /// From a picture of the whole Earth, with white lights on dark blue land. It takes a while.
  explicit NightMap(const media::Image& picture);

  /// A byte for each texel, down to one texel. All have the same mean light.
  [[nodiscard]] const std::vector<uint8_t>& mipmaps() const { return mipmaps_; }
  /// True only if there is no light within so many degrees of arc.
  [[nodiscard]] bool is_dark_around(const LatLon& where, double degrees) const;

 private:
  std::vector<uint8_t> mipmaps_;
  /// The number of lit blocks of texels to the north-west of each corner.
  terrain::Grid<int> lit_before_;
};

}  // namespace earthrise::render

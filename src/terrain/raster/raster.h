#pragma once

#include <glm/gtc/type_precision.hpp>
#include <span>

#include "terrain/raster/gdal_session.h"
#include "terrain/raster/georeference.h"
#include "terrain/sources.h"

namespace earthrise::terrain {

/// sRGB times alpha, and alpha, which is 0 where there is no data.
using Colour = glm::u8vec4;

/// Pixels of the raster, or of one of its stored overviews. Each `level` halves the size, rounding up.
struct Window {
  int level = 0;
  glm::ivec2 corner{0};
  glm::ivec2 size{1};
};

/// How stored values become metres.
struct HeightCoding {
  double scale = 1;
  double offset = 0;
  Datum datum = Datum::sea_level;
  std::optional<double> nodata;
};

/// How stored values become colours.
struct ColourCoding {
  /// The bands of red, green and blue, from 1.
  std::array<int, 3> bands{1, 1, 1};
  /// The stored value of full brightness.
  double white = 255;
  std::vector<Colour> palette;
  std::optional<double> nodata;
  /// An alpha band or a mask says where there are data.
  bool masked = false;
};

/// One file that GDAL opens, checked and understood. Safe from any thread.
struct Raster {
  Source source;
  Role role;
  Georeference place;
  std::string format;
  std::string data_type;
  int bands = 0;
  HeightCoding heights;
  ColourCoding colours;
  /// The unit that the file stores together: a tile, or a strip as wide as the raster.
  glm::ivec2 chunk{1};
  /// For each level, the index of the overview that stores it, or -1.
  std::vector<int> overviews;
  /// Changes whenever the file, or what we make of it, does.
  std::string fingerprint;
  /// What was assumed about the file, for `earthrise info`.
  std::vector<std::string> notes;

  /// Both return false if the file cannot be read there. Heights are metres over the raster's datum, NaN in
  /// voids.
  [[nodiscard]] bool read(DatasetPool& pool, const Window& window, std::span<float> out) const;
  [[nodiscard]] bool read(DatasetPool& pool, const Window& window, std::span<Colour> out) const;
};

/// Throws InputError if the file is missing, truncated, not georeferenced or on another body than `body`.
[[nodiscard]] Raster open_raster(const Source& source, std::optional<BodyKind> body, DatasetPool& pool,
                                 Projections& projections);

}  // namespace earthrise::terrain

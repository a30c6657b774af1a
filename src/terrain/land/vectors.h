#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "geo/body.h"

// Reads any vector file that GDAL opens. One with no coordinate system is in degrees. Errors are InputErrors
// that name the file.
namespace earthrise::terrain {

/// The outline, and then any holes. No ring repeats its first corner.
using Rings = std::vector<std::vector<LatLon>>;

struct VectorShape {
  /// A point is one ring of one corner.
  Rings rings;
  /// As they were asked for; empty where it has none.
  std::vector<std::string> fields{};
};

[[nodiscard]] std::vector<VectorShape> read_polygons(const std::filesystem::path& file,
                                                     const std::vector<std::string>& fields);
[[nodiscard]] std::vector<VectorShape> read_points(const std::filesystem::path& file,
                                                   const std::vector<std::string>& fields);

/// The polygons of a vector file; or of a raster, the outlines of the cells that have `value`, or else are
/// not 0.
[[nodiscard]] std::vector<VectorShape> read_areas(const std::filesystem::path& file,
                                                  std::optional<double> value);

}  // namespace earthrise::terrain

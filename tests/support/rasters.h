#pragma once
// Rasters made for a test, and an independent reading of any elevation raster. Neither uses product code.

#include <array>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace earthrise::testing {

struct RasterSpec {
  int width = 0;
  int height = 0;
  std::string crs = "EPSG:4326";   ///< Empty leaves the file without georeferencing.
  std::array<double, 4> bounds{};  ///< West, south, east, north: the outer edges, in map coordinates.
  std::string type;                ///< GDAL's name; by default Float32 for heights and Byte for imagery.
  std::optional<double> nodata;
  double scale = 1;  ///< A height is its stored value times `scale`, plus `offset`.
  double offset = 0;
  std::string unit;                  ///< Recorded in the file; the values are not converted.
  std::vector<std::string> options;  ///< GeoTIFF creation options, such as "TILED=YES".
};

/// Writes a GeoTIFF of `height` at the map coordinates of each pixel's centre. NaN is stored as `nodata`.
std::filesystem::path write_dem(const std::filesystem::path& path, const RasterSpec& spec,
                                const std::function<double(double x, double y)>& height);

/// Writes a red, green and blue GeoTIFF. Each value is stored as `(value - offset) / scale`.
std::filesystem::path write_imagery(const std::filesystem::path& path, const RasterSpec& spec,
                                    const std::function<std::array<uint8_t, 3>(double x, double y)>& colour);

/// An elevation raster held whole in memory, with every point transformed exactly. For one thread.
class ReferenceDem {
 public:
  explicit ReferenceDem(const std::filesystem::path& path, double metres_per_unit = 1);
  ~ReferenceDem();

  /// Metres, interpolated between four pixel centres; radii of the Moon become heights over its sphere.
  /// Absent unless those pixels, and `margin` more on every side, are all in the file and hold data.
  [[nodiscard]] std::optional<double> bilinear(double lat, double lon, int margin = 1) const;

  /// Latitude and longitude of a point given as fractions of the width from the left and height from the top.
  [[nodiscard]] std::array<double, 2> lat_lon_at(double across, double down) const;

 private:
  struct Data;
  std::unique_ptr<Data> data_;
};

}  // namespace earthrise::testing

#pragma once

#include <fmt/core.h>
#include <gdal_priv.h>
#include <ogr_spatialref.h>

#include <cmath>
#include <numbers>

#include "core/files.h"
#include "core/text.h"
#include "process.h"
#include "support/rasters.h"

namespace earthrise::testing {

inline constexpr double lunar_radius = 1737400;
inline constexpr double a_degree = std::numbers::pi / 180;

/// A raster, as GDAL reads it.
struct ReadMap {
  explicit ReadMap(const std::filesystem::path& file) {
    GDALAllRegister();
    const GDALDatasetUniquePtr dataset(GDALDataset::Open(file.c_str(), GDAL_OF_RASTER));
    if (!dataset) throw std::runtime_error("GDAL cannot open " + file.string());
    width = dataset->GetRasterXSize();
    values.resize(static_cast<size_t>(width) * dataset->GetRasterYSize());
    const int height = dataset->GetRasterYSize();
    EXPECT_EQ(dataset->GetRasterBand(1)->RasterIO(GF_Read, 0, 0, width, height, values.data(), width, height,
                                                  GDT_Float32, 0, 0),
              CE_None);
    dataset->GetGeoTransform(placed.data());
    if (dataset->GetSpatialRef() == nullptr) return;
    OGRSpatialReference ground;
    ground.CopyGeogCSFrom(dataset->GetSpatialRef());
    ground.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
    to_lon_lat.reset(OGRCreateCoordinateTransformation(dataset->GetSpatialRef(), &ground));
  }

  [[nodiscard]] std::array<double, 2> map_place_of(size_t cell) const {
    const std::div_t place = std::div(static_cast<int>(cell), width);
    return {placed[0] + (place.rem + 0.5) * placed[1], placed[3] + (place.quot + 0.5) * placed[5]};
  }
  [[nodiscard]] std::array<double, 2> lat_lon_of(size_t cell) const {
    auto [x, y] = map_place_of(cell);
    to_lon_lat->Transform(1, &x, &y);
    return {y, x};
  }
  [[nodiscard]] float at(double x, double y) const {
    return values.at(static_cast<size_t>((y - placed[3]) / placed[5]) * width +
                     static_cast<size_t>((x - placed[0]) / placed[1]));
  }

  int width = 0;
  std::vector<float> values;
  std::array<double, 6> placed{};
  std::unique_ptr<OGRCoordinateTransformation> to_lon_lat;
};

/// Of plain CSV.
struct ReadTable {
  explicit ReadTable(const std::string& text) {
    const std::vector<std::string_view> lines = split(trim(text), "\n");
    const std::vector<std::string_view> names = split(trim(lines.at(0)), ",");
    for (rows = 0; rows + 1 < lines.size(); ++rows) {
      const std::vector<std::string_view> cells = split(trim(lines[rows + 1]), ",");
      for (size_t n = 0; n < names.size(); ++n) columns[std::string(names[n])].emplace_back(cells.at(n));
    }
  }
  [[nodiscard]] double operator()(const std::string& name, size_t row = 0) const {
    return std::stod(columns.at(name).at(row));
  }

  size_t rows = 0;
  std::map<std::string, std::vector<std::string>> columns;
};

/// Degrees, by small steps along a great circle of the Moon, until `height_at` (latitude, longitude) has no
/// answer.
inline double marched_skyline(const std::function<std::optional<double>(double, double)>& height_at,
                              double lat, double lon, double mast, double azimuth) {
  const double eye = lunar_radius + height_at(lat, lon).value_or(NAN) + mast;
  const double sine = std::sin(lat * a_degree);
  const double cosine = std::cos(lat * a_degree);
  double most = -90;
  for (double distance = 1;;) {
    const double arc = distance / lunar_radius;
    const double ahead = std::sin(arc) * std::cos(azimuth * a_degree);
    const std::optional<double> height =
        height_at(std::asin(sine * std::cos(arc) + cosine * ahead) / a_degree,
                  lon + std::atan2(std::sin(arc) * std::sin(azimuth * a_degree),
                                   cosine * std::cos(arc) - sine * ahead) /
                            a_degree);
    if (!height) return most;
    most = std::max(most, std::atan2((lunar_radius + *height) * std::cos(arc) - eye,
                                     (lunar_radius + *height) * std::sin(arc)) /
                              a_degree);
    distance += std::clamp(distance / 400, 1.0, 100.0);
  }
}

class Analyze : public ::testing::Test {
 protected:
  /// The line's words are parted by single spaces.
  static Words words_of(const std::string& line) {
    const std::vector<std::string_view> words = split(line, " ");
    return {words.begin(), words.end()};
  }
  Outcome attempt(const std::string& line, std::string_view input = {}) {
    return Process(earthrise(words_of(line)), folder_, {}, input).wait();
  }
  std::string answer(const std::string& line, std::string_view input = {}) {
    const Outcome outcome = attempt(line, input);
    EXPECT_EQ(outcome.status, 0) << line << "\n" << outcome.err;
    return outcome.out;
  }
  /// Links a real raster into the folder.
  void take(const std::string& raster, const std::string& name) {
    create_symlink(shared_data("terrain") / raster, folder_ / name);
  }
  void write_smooth_moon() { folder_.write("smooth.xml", R"(<scene><terrain body="moon"/></scene>)"); }

  TempDir folder_;
};

}  // namespace earthrise::testing

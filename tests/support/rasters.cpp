#include "support/rasters.h"

#include <gdal_priv.h>
#include <ogr_spatialref.h>

#include <cmath>
#include <stdexcept>

namespace earthrise::testing {
namespace {

void require(bool success, const std::filesystem::path& path) {
  if (!success) throw std::runtime_error(path.string() + ": " + CPLGetLastErrorMsg());
}

GDALDatasetUniquePtr create_raster(const std::filesystem::path& path, const RasterSpec& spec, int bands,
                                   GDALDataType usual_type) {
  GDALAllRegister();
  std::filesystem::create_directories(std::filesystem::absolute(path).parent_path());
  CPLStringList options;
  if (bands == 3) options.AddString("PHOTOMETRIC=RGB");
  for (const std::string& option : spec.options) options.AddString(option.c_str());
  const GDALDataType type = spec.type.empty() ? usual_type : GDALGetDataTypeByName(spec.type.c_str());
  GDALDatasetUniquePtr file(GetGDALDriverManager()->GetDriverByName("GTiff")->Create(
      path.c_str(), spec.width, spec.height, bands, type, options.List()));
  require(file != nullptr, path);

  if (!spec.crs.empty()) {
    const auto [west, south, east, north] = spec.bounds;
    std::array<double, 6> transform{west, (east - west) / spec.width,   0, north,
                                    0,    (south - north) / spec.height};
    OGRSpatialReference crs;
    require(crs.SetFromUserInput(spec.crs.c_str()) == OGRERR_NONE, path);
    file->SetGeoTransform(transform.data());
    file->SetSpatialRef(&crs);
  }
  for (GDALRasterBand* band : file->GetBands()) {
    if (spec.nodata) band->SetNoDataValue(*spec.nodata);
  }
  return file;
}

void fill_band(GDALRasterBand& band, const RasterSpec& spec,
               const std::function<double(double x, double y)>& value_at) {
  const auto [west, south, east, north] = spec.bounds;
  std::vector<double> line(spec.width);
  for (int row = 0; row < spec.height; ++row) {
    const double y = north + (south - north) * (row + 0.5) / spec.height;
    for (int column = 0; column < spec.width; ++column) {
      const double value = value_at(west + (east - west) * (column + 0.5) / spec.width, y);
      line[column] = std::isnan(value) ? spec.nodata.value_or(value) : (value - spec.offset) / spec.scale;
    }
    require(band.RasterIO(GF_Write, 0, row, spec.width, 1, line.data(), spec.width, 1, GDT_Float64, 0, 0) ==
                CE_None,
            band.GetDataset()->GetDescription());
  }
}

}  // namespace

std::filesystem::path write_dem(const std::filesystem::path& path, const RasterSpec& spec,
                                const std::function<double(double x, double y)>& height) {
  const GDALDatasetUniquePtr file = create_raster(path, spec, 1, GDT_Float32);
  GDALRasterBand& band = *file->GetRasterBand(1);
  if (spec.scale != 1) band.SetScale(spec.scale);
  if (spec.offset != 0) band.SetOffset(spec.offset);
  if (!spec.unit.empty()) band.SetUnitType(spec.unit.c_str());
  fill_band(band, spec, height);
  return path;
}

std::filesystem::path write_imagery(const std::filesystem::path& path, const RasterSpec& spec,
                                    const std::function<std::array<uint8_t, 3>(double x, double y)>& colour) {
  const GDALDatasetUniquePtr file = create_raster(path, spec, 3, GDT_Byte);
  for (int channel = 0; channel < 3; ++channel) {
    fill_band(*file->GetRasterBand(channel + 1), spec,
              [&](double x, double y) { return colour(x, y)[channel]; });
  }
  return path;
}

struct ReferenceDem::Data {
  int width = 0;
  int height = 0;
  std::vector<double> metres;
  std::array<double, 6> map_from_pixel{};
  std::array<double, 6> pixel_from_map{};
  bool geographic = false;
  std::unique_ptr<OGRCoordinateTransformation> map_from_degrees;
  std::unique_ptr<OGRCoordinateTransformation> degrees_from_map;
};

ReferenceDem::ReferenceDem(const std::filesystem::path& path, double metres_per_unit)
    : data_(std::make_unique<Data>()) {
  GDALAllRegister();
  const GDALDatasetUniquePtr file(GDALDataset::Open(path.c_str(), GDAL_OF_RASTER | GDAL_OF_VERBOSE_ERROR));
  require(file && file->GetSpatialRef() != nullptr, path);
  Data& data = *data_;
  data.width = file->GetRasterXSize();
  data.height = file->GetRasterYSize();
  require(file->GetGeoTransform(data.map_from_pixel.data()) == CE_None &&
              GDALInvGeoTransform(data.map_from_pixel.data(), data.pixel_from_map.data()) != 0,
          path);

  OGRSpatialReference map = *file->GetSpatialRef();
  if (map.IsCompound() != 0) map.StripVertical();
  const bool lunar = map.GetSemiMajor() < 2e6;
  OGRSpatialReference degrees;
  degrees.SetFromUserInput(lunar ? "IAU_2015:30100" : "EPSG:4326");
  map.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
  degrees.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
  data.geographic = map.IsGeographic() != 0;
  data.map_from_degrees.reset(OGRCreateCoordinateTransformation(&degrees, &map));
  data.degrees_from_map.reset(OGRCreateCoordinateTransformation(&map, &degrees));
  require(data.map_from_degrees && data.degrees_from_map, path);

  GDALRasterBand& band = *file->GetRasterBand(1);
  data.metres.resize(static_cast<size_t>(data.width) * data.height);
  require(band.RasterIO(GF_Read, 0, 0, data.width, data.height, data.metres.data(), data.width, data.height,
                        GDT_Float64, 0, 0) == CE_None,
          path);
  int has_nodata = 0;
  const double nodata = band.GetNoDataValue(&has_nodata);
  const double scale = band.GetScale();
  const double offset = band.GetOffset();
  for (double& value : data.metres) {
    value = has_nodata != 0 && value == nodata ? NAN : (value * scale + offset) * metres_per_unit;
    if (lunar && value > 1e6) value -= 1737400;
  }
}

ReferenceDem::~ReferenceDem() = default;

std::optional<double> ReferenceDem::bilinear(double lat, double lon, int margin) const {
  Data& data = *data_;
  double x = lon;
  double y = lat;
  if (data.map_from_degrees->Transform(1, &x, &y) == 0) return std::nullopt;
  if (data.geographic) x -= 360 * std::floor((x - data.map_from_pixel[0]) / 360);
  double u = 0;
  double v = 0;
  GDALApplyGeoTransform(data.pixel_from_map.data(), x, y, &u, &v);
  u -= 0.5;
  v -= 0.5;
  const bool inside =
      u >= margin && v >= margin && u < data.width - 1 - margin && v < data.height - 1 - margin;
  if (!inside) return std::nullopt;

  const int left = static_cast<int>(u);
  const int top = static_cast<int>(v);
  const auto at = [&](int column, int row) {
    return data.metres[static_cast<size_t>(row) * data.width + column];
  };
  for (int row = top - margin; row <= top + 1 + margin; ++row) {
    for (int column = left - margin; column <= left + 1 + margin; ++column) {
      if (std::isnan(at(column, row))) return std::nullopt;
    }
  }
  return std::lerp(std::lerp(at(left, top), at(left + 1, top), u - left),
                   std::lerp(at(left, top + 1), at(left + 1, top + 1), u - left), v - top);
}

std::array<double, 2> ReferenceDem::lat_lon_at(double across, double down) const {
  double x = 0;
  double y = 0;
  GDALApplyGeoTransform(data_->map_from_pixel.data(), across * data_->width, down * data_->height, &x, &y);
  data_->degrees_from_map->Transform(1, &x, &y);
  return {y, x};
}

}  // namespace earthrise::testing

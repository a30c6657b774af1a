#include "terrain/flat_map.h"

#include <gdal_priv.h>

#include "core/error.h"
#include "terrain/raster/gdal_session.h"
#include "terrain/surface/patch.h"

namespace earthrise::terrain {
namespace {
namespace draping {

constexpr int most_side = 2048;

Grid<float> values_of(GDALRasterBand& band, glm::ivec2 size) {
  Grid<float> values(glm::min(size, most_side));
  if (band.RasterIO(GF_Read, 0, 0, size.x, size.y, values.cells.data(), values.size.x, values.size.y,
                    GDT_Float32, 0, 0) != CE_None)
    throw InputError("it cannot be read: {}.", GdalScope::last_error());
  int has_nodata = 0;
  const auto nodata = static_cast<float>(band.GetNoDataValue(&has_nodata));
  for (float& value : values.cells)
    value = (has_nodata != 0 && value == nodata) || std::isinf(value)
                ? NAN
                : static_cast<float>(value * band.GetScale() + band.GetOffset());
  return values;
}

/// Its x axis lies along the rows, so that little of the square is wasted.
glm::dmat3 axes_of(const Georeference& place) {
  const glm::dvec2 middle = glm::dvec2(place.size() - 1) / 2.0;
  const glm::dvec3 up = up_at(place.lat_lon_at(middle));
  const glm::dvec3 y = glm::normalize(glm::cross(up, up_at(place.lat_lon_at(middle + glm::dvec2(0.5, 0)))));
  return {glm::cross(y, up), y, up};
}

FlatMap flattened(const Georeference& place, const Grid<float>& values) {
  const glm::dmat3 axes = axes_of(place);
  double half = 0;
  for (int n = 0; n < 25; ++n) {
    const glm::dvec3 up =
        up_at(place.lat_lon_at(glm::dvec2(glm::ivec2(n % 5, n / 5) * place.size()) / 4.0 - 0.5)) * axes;
    if (!(up.z > 0.75))
      throw InputError(
          "it covers too much of the planet to drape. Cut out a part, up to 40 degrees from its middle.");
    half = std::max({half, 1.01 * std::abs(up.x), 1.01 * std::abs(up.y)});
  }
  const int side = std::clamp(4 * std::max(values.size.x, values.size.y), 512, most_side);
  const double radius = (place.projection().body() == BodyKind::earth ? earth : moon).equatorial_radius;
  Patch patch{side, {}, 2 * half * radius / side, {axes[2], 2 * half}};
  patch.up.reserve(static_cast<size_t>(side) * side);
  for (int n = 0; n < side * side; ++n) {
    const glm::dvec2 across = ((glm::dvec2(n % side, n / side) + 0.5) * (2.0 / side) - 1.0) * half;
    patch.up.push_back(axes * glm::dvec3(across, std::sqrt(std::max(1 - glm::dot(across, across), 0.0))));
  }
  FlatMap flat{place.projection().body(),
               glm::transpose(glm::dmat3(axes[0] / (2 * half), axes[1] / (2 * half), axes[2])),
               Grid<float>(glm::ivec2(side), NAN)};
  const std::vector<glm::dvec2> pixels = locate(patch, place);
  for (size_t n = 0; n < pixels.size(); ++n) {
    const glm::dvec2 at = (pixels[n] + 0.5) * glm::dvec2(values.size) / glm::dvec2(place.size());
    if (at.x >= 0 && at.y >= 0 && at.x < values.size.x && at.y < values.size.y)
      flat.values.cells[n] = values.at(static_cast<int>(at.x), static_cast<int>(at.y));
  }
  return flat;
}

}  // namespace draping
}  // namespace

FlatMap read_flat_map(const std::filesystem::path& file) {
  const GdalScope gdal;
  DatasetPool pool;
  const std::shared_ptr<GDALDataset> dataset = pool.borrow(file);
  if (!dataset || dataset->GetRasterCount() == 0)
    throw InputError("it cannot be opened as a raster. Check its path.");
  std::array<double, 6> placed{};
  if (dataset->GetSpatialRef() == nullptr || dataset->GetGeoTransform(placed.data()) != CE_None)
    throw InputError("it does not say where it lies. Name a GeoTIFF, and not its plot.");
  const Georeference place(std::make_shared<Projection>(*dataset->GetSpatialRef()), placed,
                           {dataset->GetRasterXSize(), dataset->GetRasterYSize()});
  FlatMap flat = draping::flattened(place, draping::values_of(*dataset->GetRasterBand(1), place.size()));
  flat.description = dataset->GetRasterBand(1)->GetDescription();
  return flat;
}

}  // namespace earthrise::terrain

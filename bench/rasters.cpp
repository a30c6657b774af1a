#include "bench/rasters.h"

#include <fcntl.h>
#include <gdal_alg.h>
#include <gdal_priv.h>
#include <unistd.h>

#include <algorithm>
#include <random>

#include "core/error.h"

namespace earthrise::bench {
namespace {

void require_gdal(bool succeeded, const std::filesystem::path& file) {
  if (!succeeded) throw InputError("{}: {}", file.string(), CPLGetLastErrorMsg());
}

void require_room(const std::filesystem::path& folder, double bytes) {
  const auto free = static_cast<double>(std::filesystem::space(folder).available);
  if (free > 1.5 * bytes) return;
  throw InputError("{} has {:.1f} GB free, and {:.1f} GB are needed. Name another folder with --scratch.",
                   folder.string(), free / 1e9, 1.5 * bytes / 1e9);
}

/// Interpolation would otherwise make terraces of the integers, and pits of the voids.
GDALDatasetUniquePtr filled_floats(GDALDataset& stored, int side) {
  GDALDatasetUniquePtr source(
      GetGDALDriverManager()->GetDriverByName("MEM")->Create("", side, side, 1, GDT_Float32, nullptr));
  std::vector<float> heights(static_cast<size_t>(side) * side);
  for (const auto& [way, dataset] : {std::pair(GF_Read, &stored), {GF_Write, source.get()}}) {
    require_gdal(dataset->GetRasterBand(1)->RasterIO(way, 0, 0, side, side, heights.data(), side, side,
                                                     GDT_Float32, 0, 0) == CE_None,
                 stored.GetDescription());
  }
  GDALRasterBand* band = source->GetRasterBand(1);
  band->SetNoDataValue(stored.GetRasterBand(1)->GetNoDataValue());
  CPLStringList in_memory;
  in_memory.AddString("TEMP_FILE_DRIVER=MEM");
  require_gdal(GDALFillNodata(band, nullptr, side, 0, 0, in_memory.List(), nullptr, nullptr) == CE_None,
               stored.GetDescription());
  band->DeleteNoDataValue();
  return source;
}

void write_heights(GDALDataset& source, const FineRaster& raster, GDALDataset& fine) {
  constexpr int rows = 256;
  const double scale = static_cast<double>(raster.source_side) / raster.side;
  std::minstd_rand random(1);
  std::uniform_real_distribution<float> roughness(-0.15F, 0.15F);
  std::vector<float> band(size_t{rows} * raster.side);
  for (int y = 0; y < raster.side; y += rows) {
    GDALRasterIOExtraArg window;
    INIT_RASTERIO_EXTRA_ARG(window);
    window.eResampleAlg = GRIORA_Bilinear;
    window.bFloatingPointWindowValidity = TRUE;
    window.dfXOff = 0;
    window.dfYOff = y * scale;
    window.dfXSize = raster.source_side;
    window.dfYSize = rows * scale;
    const auto top = static_cast<int>(window.dfYOff);
    const auto bottom = static_cast<int>(std::ceil((y + rows) * scale));
    require_gdal(
        source.GetRasterBand(1)->RasterIO(GF_Read, 0, top, raster.source_side, bottom - top, band.data(),
                                          raster.side, rows, GDT_Float32, 0, 0, &window) == CE_None,
        source.GetDescription());
    for (float& height : band) height += roughness(random);
    require_gdal(fine.GetRasterBand(1)->RasterIO(GF_Write, 0, y, raster.side, rows, band.data(), raster.side,
                                                 rows, GDT_Float32, 0, 0) == CE_None &&
                     fine.GetRasterBand(1)->FlushCache() == CE_None,
                 fine.GetDescription());
  }
}

void write_raster(const std::filesystem::path& dem, const FineRaster& raster,
                  const std::filesystem::path& file) {
  GDALAllRegister();
  const GDALDatasetUniquePtr stored(GDALDataset::Open(dem.c_str(), GDAL_OF_RASTER | GDAL_OF_VERBOSE_ERROR));
  require_gdal(stored != nullptr, dem);
  const GDALDatasetUniquePtr source = filled_floats(*stored, raster.source_side);

  CPLStringList options;
  for (const char* option : raster.options) options.AddString(option);
  const GDALDatasetUniquePtr fine(GetGDALDriverManager()->GetDriverByName("GTiff")->Create(
      file.c_str(), raster.side, raster.side, 1, GDT_Float32, options.List()));
  require_gdal(fine != nullptr, file);
  std::array<double, 6> transform{};
  stored->GetGeoTransform(transform.data());
  for (const int term : {1, 5}) transform[term] *= static_cast<double>(raster.source_side) / raster.side;
  fine->SetGeoTransform(transform.data());
  fine->SetSpatialRef(stored->GetSpatialRef());
  write_heights(*source, raster, *fine);

  if (!raster.overviews) return;
  std::vector<int> factors;
  for (int factor = 2; raster.side / factor >= 256; factor *= 2) factors.push_back(factor);
  require_gdal(GDALBuildOverviews(fine.get(), "AVERAGE", static_cast<int>(factors.size()), factors.data(), 0,
                                  nullptr, nullptr, nullptr) == CE_None,
               file);
}

}  // namespace

std::filesystem::path generated(const FineRaster& raster, const Context& context) {
  std::filesystem::path file = context.scratch / fmt::format("{}_{}.tif", raster.name, raster.side);
  if (std::filesystem::exists(file)) return file;

  const std::filesystem::path unfinished = context.scratch / "unfinished.tif";
  std::filesystem::create_directories(context.scratch);
  std::filesystem::remove(unfinished);
  require_room(context.scratch, 4.0 * raster.side * raster.side);
  context.log.say(fmt::format("writing {}, which later runs use again", file.string()));
  write_raster(context.rainier, raster, unfinished);
  std::filesystem::rename(unfinished, file);
  return file;
}

void drop_from_page_cache(const std::filesystem::path& file) {
  const int descriptor = open(file.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) throw InputError("{}: cannot be opened.", file.string());
  fdatasync(descriptor);
  posix_fadvise(descriptor, 0, 0, POSIX_FADV_DONTNEED);
  close(descriptor);
}

}  // namespace earthrise::bench

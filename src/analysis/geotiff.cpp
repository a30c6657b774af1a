#include "analysis/geotiff.h"

#include <gdal_priv.h>
#include <unistd.h>

#include "core/error.h"
#include "terrain/raster/gdal_session.h"

namespace earthrise::analysis {
namespace {
namespace tiffs {

bool write_draft(const std::filesystem::path& draft, const Georeference& map, const std::string& description,
                 int side, const std::function<std::vector<float>(size_t)>& tile_at) {
  const CPLConfigOptionSetter no_side_file("GDAL_PAM_ENABLED", "NO", false);
  CPLStringList options;
  for (const char* option : {"TILED=YES", "COMPRESS=DEFLATE", "BIGTIFF=IF_SAFER"}) options.AddString(option);
  options.SetNameValue("BLOCKXSIZE", std::to_string(side).c_str())
      .SetNameValue("BLOCKYSIZE", std::to_string(side).c_str());
  GDALDatasetUniquePtr file(GetGDALDriverManager()->GetDriverByName("GTiff")->Create(
      draft.c_str(), map.size().x, map.size().y, 1, GDT_Float32, options.List()));
  if (!file) return false;
  std::array<double, 6> placed = map.map_from_corner();
  file->SetGeoTransform(placed.data());
  file->SetProjection(map.projection().definition().c_str());
  GDALRasterBand& band = *file->GetRasterBand(1);
  band.SetNoDataValue(NAN);
  band.SetDescription(description.c_str());
  const std::vector<glm::ivec2> corners = tile_corners(map, side);
  for (size_t n = 0; n < corners.size(); ++n) {
    // Through GDAL's cache, the order of the blocks would depend on what else had been read.
    if (band.WriteBlock(corners[n].x / side, corners[n].y / side, tile_at(n).data()) != CE_None) return false;
  }
  CPLErrorReset();
  file.reset();
  return CPLGetLastErrorType() < CE_Failure;
}

}  // namespace tiffs
}  // namespace

void write_geotiff(const std::filesystem::path& file, const Georeference& map, const std::string& description,
                   int side, const std::function<std::vector<float>(size_t)>& tile_at) {
  const terrain::GdalScope gdal;
  const std::filesystem::path draft = fmt::format("{}.{}.part", file.string(), getpid());
  std::error_code error;
  try {
    const bool is_whole = tiffs::write_draft(draft, map, description, side, tile_at);
    if (is_whole) rename(draft, file, error);
    if (!is_whole || error)
      throw InputError("{}: cannot write it: {}. Choose another place.", file.string(),
                       error ? error.message() : terrain::GdalScope::last_error());
  } catch (...) {
    remove(draft, error);
    throw;
  }
  // What a GIS noted of an older file of this name.
  std::filesystem::remove(file.string() + ".aux.xml", error);
}

}  // namespace earthrise::analysis

#include "terrain/raster/folders.h"

#include <gdal.h>

#include <algorithm>
#include <array>
#include <set>

#include "core/error.h"
#include "terrain/raster/gdal_session.h"

namespace earthrise::terrain {
namespace {

namespace fs = std::filesystem;

bool has_extension(const fs::path& file, std::initializer_list<const char*> extensions) {
  return std::ranges::any_of(extensions,
                             [&](const char* each) { return EQUAL(file.extension().c_str(), each); });
}

/// A file with a raster's extension counts even if GDAL does not know it, so that a damaged one is reported.
bool is_raster(const fs::path& file) {
  if (file.filename().string().starts_with('.')) return false;
  if (has_extension(file,
                    {".ovr", ".aux", ".msk", ".rrd", ".hdr", ".csv", ".txt", ".pdf", ".json", ".kml"})) {
    return false;
  }
  if (has_extension(file, {".tif", ".tiff", ".hgt", ".dem", ".dt0", ".dt1", ".dt2", ".jp2"})) return true;
  GDALDriverH driver = GDALIdentifyDriverEx(file.c_str(), GDAL_OF_RASTER, nullptr, nullptr);
  if (driver == nullptr) return false;
  // Previews and legends lie beside real data; a picture counts only if something says where it is.
  if (!has_extension(file, {".png", ".jpg", ".jpeg", ".gif", ".bmp"})) return true;
  GDALDatasetH picture = GDALOpen(file.c_str(), GA_ReadOnly);
  std::array<double, 6> transform{};
  const bool placed = picture != nullptr && GDALGetGeoTransform(picture, transform.data()) == CE_None;
  if (picture != nullptr) GDALClose(picture);
  return placed;
}

std::set<fs::path> rasters_under(const fs::path& folder) {
  const GdalScope gdal;
  std::set<fs::path> found;
  std::set<fs::path> seen;
  std::error_code error;
  for (const auto& entry : fs::recursive_directory_iterator(
           folder,
           fs::directory_options::skip_permission_denied | fs::directory_options::follow_directory_symlink,
           error)) {
    if (entry.is_regular_file(error) && seen.insert(fs::canonical(entry, error)).second &&
        is_raster(entry.path())) {
      found.insert(entry.path());
    }
  }
  return found;
}

}  // namespace

std::vector<Source> expand_folders(const std::vector<Source>& sources) {
  std::vector<Source> files;
  for (const Source& source : sources) {
    std::error_code ignored;
    // An Arc/Info grid is a folder that GDAL opens as one raster.
    if (!fs::is_directory(source.path, ignored) || fs::exists(source.path / "hdr.adf", ignored)) {
      files.push_back(source);
      continue;
    }
    const std::set<fs::path> found = rasters_under(source.path);
    if (found.empty()) {
      throw InputError("{}{}{}: this folder holds no raster that GDAL knows. Check the path.",
                       source.named_at, source.named_at.empty() ? "" : ": ", source.path.string());
    }
    for (const fs::path& file : found) files.emplace_back(source).path = file;
  }
  return files;
}

}  // namespace earthrise::terrain

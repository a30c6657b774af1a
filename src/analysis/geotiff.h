#pragma once

#include <filesystem>
#include <functional>
#include <span>

#include "analysis/map_grid.h"

namespace earthrise::analysis {

/// Writes one band of floats, with NaN for no data. `tile_at` gives the square of `side` cells at each of the
/// `tile_corners`, by its number. The same values always give the same bytes. The file takes its name only
/// once it is whole. Throws InputError.
void write_geotiff(const std::filesystem::path& file, const Georeference& map, const std::string& description,
                   int side, const std::function<std::vector<float>(size_t)>& tile_at);

}  // namespace earthrise::analysis

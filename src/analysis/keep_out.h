#pragma once

#include <filesystem>

#include "analysis/map_grid.h"

namespace earthrise::analysis {

/// 1 for each cell that a polygon of the file touches. Their corners are joined straight on the map. Unless
/// the file has a projected system, they are longitude and latitude. Throws InputError.
[[nodiscard]] std::vector<uint8_t> cells_under(const std::filesystem::path& file, const Georeference& map);

}  // namespace earthrise::analysis

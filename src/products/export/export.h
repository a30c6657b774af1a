#pragma once

#include <array>

#include "products/export/post_grid.h"

// Terrain for other programs, as docs/export.md describes it.
namespace earthrise::products {

enum class Export { heights, normals, colours, mesh, unreal };

/// The posts a side that Unreal's landscapes take.
inline constexpr std::array unreal_sides{505, 1009, 2017, 4033, 8129};

struct ExportOrder {
  Export kind = Export::heights;
  GridChoice grid;
  std::filesystem::path folder;
  /// Posts a side. Absent: one tile, unless that would be too large.
  std::optional<int> tile;
  /// The heights at the ends of a PNG's values, or of the palette. Absent: the least and the greatest.
  std::optional<glm::dvec2> range;
  std::filesystem::path palette;
  /// Of a mesh, in metres.
  double error = 0;
  /// Each may throw. The first is told of all files before any is written.
  std::function<void(const std::vector<std::filesystem::path>&)> check_outputs;
  std::function<void(size_t done, size_t all)> on_progress;
};

/// Writes the tiles, and then export.json. Throws InputError.
void export_terrain(const terrain::Ground& ground, const ExportOrder& order, Log& log);

}  // namespace earthrise::products

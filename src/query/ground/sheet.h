#pragma once

#include "query/ground/chart.h"

namespace earthrise::query {

/// What lies in a cell of a sheet.
struct Terrain {
  /// The ground is not bilinear between its posts, so the layers themselves must be asked: where rasters
  /// blend or end, on shores, and on databases and their banks.
  bool is_rough = false;
  bool is_sea = false;
  bool has_data = false;

  bool operator==(const Terrain&) const = default;
};

/// The ground over one square, at the posts of its chart. Heights are metres over `base`.
struct Sheet {
  /// A *block* bounds any path that starts within `block_stride` cells of its corner, and goes up to
  /// `block_span` cells on from there.
  static constexpr int block_stride = 4;
  static constexpr int block_span = 8;

  Square square;
  Chart chart;
  /// Over the ellipsoid.
  double base = 0;
  float highest = 0;
  /// Of the ground, or the sea over it.
  terrain::Grid<float> surface;
  /// Of the solid ground; empty if there is no sea.
  terrain::Grid<float> bed;
  /// For each cell, a height that nothing exceeds in the two by two cells from there.
  terrain::Grid<float> tops;
  terrain::Grid<float> block_tops;
  /// Empty if all cells are as `everywhere`.
  terrain::Grid<Terrain> terrains;
  Terrain everywhere;

  [[nodiscard]] glm::ivec2 cell_of(glm::dvec2 post) const {
    return glm::clamp(glm::ivec2(post), glm::ivec2(0), chart.cells - 1);
  }
  [[nodiscard]] Terrain terrain_in(glm::ivec2 cell) const {
    return terrains.cells.empty() ? everywhere : terrains.at(cell.x, cell.y);
  }
  [[nodiscard]] glm::dvec3 up_at(glm::dvec2 post) const { return square.up_at(chart.local_at(post)); }
  [[nodiscard]] size_t bytes() const {
    return sizeof(Sheet) + surface.bytes() + bed.bytes() + tops.bytes() + block_tops.bytes() +
           terrains.bytes();
  }
};

/// One cell's surface, for coordinates of 0..1 across it.
struct Bilinear {
  Bilinear(const terrain::Grid<float>& heights, glm::ivec2 cell) {
    const float* near = &heights.at(cell.x, cell.y);
    const float* far = near + heights.size.x;
    corner = near[0];
    rise = {near[1] - corner, far[0] - corner};
    twist = far[1] - corner - rise.x - rise.y;
  }

  [[nodiscard]] double height(glm::dvec2 at) const {
    return corner + glm::dot(rise, at) + twist * at.x * at.y;
  }
  [[nodiscard]] glm::dvec2 gradient(glm::dvec2 at) const { return rise + glm::dvec2(at.y, at.x) * twist; }

  double corner;
  glm::dvec2 rise;
  double twist;
};

/// The layers at `side` by `side` places of a chart, `step` posts apart.
struct Samples {
  Samples(const terrain::Layers& layers, const Sheet& sheet, glm::dvec2 first, double step, int side);

  std::vector<glm::dvec3> up;
  std::vector<terrain::HeightSample> heights;
};

/// Null if the square is too large for one. It depends on nothing but the layers and the key.
[[nodiscard]] std::shared_ptr<const Sheet> make_sheet(const terrain::Layers& layers,
                                                      const terrain::TileKey& key);

}  // namespace earthrise::query

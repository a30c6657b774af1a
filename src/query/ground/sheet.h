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

/// One cell's surface, for coordinates of 0..1 across it.
struct Bilinear {
  /// The heights of its corners, in rows.
  explicit Bilinear(const glm::dvec4& corners)
      : corner(corners[0]),
        rise(corners[1] - corner, corners[2] - corner),
        twist(corners[3] - corners[2] - rise.x) {}

  [[nodiscard]] double height(glm::dvec2 at) const {
    return corner + glm::dot(rise, at) + twist * at.x * at.y;
  }
  [[nodiscard]] glm::dvec2 gradient(glm::dvec2 at) const { return rise + glm::dvec2(at.y, at.x) * twist; }

  double corner;
  glm::dvec2 rise;
  double twist;
};

/// Both come in one fetch from memory, which is what a ray waits for most.
struct Post {
  static constexpr double parts_of_a_step = 1 << 16;

  /// In steps. Nothing in the two by two cells from here is higher.
  uint32_t top : 8;
  /// Of the ground, or the sea over it, in parts of a step.
  uint32_t height : 24;
};

/// The ground over one square, at the posts of its chart. Heights are metres over `base`.
struct Sheet {
  /// A *block* bounds any path that starts within `block_stride` cells of its corner, and goes up to
  /// `block_span` cells on from there.
  static constexpr int block_stride = 4;
  static constexpr int block_span = 8;

  terrain::TileKey key;
  /// The lowest post, over the ellipsoid.
  double base = 0;
  /// Of the ground within the chart's reach.
  double highest = 0;
  /// Metres in a *step*, of which a byte holds any top.
  double step = 0;
  double per_step = 0;
  Square square;
  Chart chart;
  /// In steps.
  terrain::Grid<uint8_t> block_tops;
  terrain::Grid<Post> posts;
  /// Of the solid ground; empty if there is no sea.
  terrain::Grid<float> bed;
  /// Empty if all cells are as `everywhere`.
  terrain::Grid<Terrain> terrains;
  Terrain everywhere;

  [[nodiscard]] glm::dvec4 corners_of(glm::ivec2 cell) const {
    const Post* near = &posts.at(cell.x, cell.y);
    const Post* far = near + posts.size.x;
    return glm::dvec4(near[0].height, near[1].height, far[0].height, far[1].height) *
           (step / Post::parts_of_a_step);
  }
  [[nodiscard]] glm::dvec4 solid_corners_of(glm::ivec2 cell) const {
    if (bed.cells.empty()) return corners_of(cell);
    return {bed.at(cell.x, cell.y), bed.at(cell.x + 1, cell.y), bed.at(cell.x, cell.y + 1),
            bed.at(cell.x + 1, cell.y + 1)};
  }
  [[nodiscard]] glm::ivec2 cell_of(glm::dvec2 post) const {
    return glm::clamp(glm::ivec2(post), glm::ivec2(0), chart.cells - 1);
  }
  [[nodiscard]] Terrain terrain_in(glm::ivec2 cell) const {
    return terrains.cells.empty() ? everywhere : terrains.at(cell.x, cell.y);
  }
  [[nodiscard]] glm::dvec3 up_at(glm::dvec2 post) const { return square.up_at(chart.local_at(post)); }
  [[nodiscard]] size_t bytes() const {
    return sizeof(Sheet) + block_tops.bytes() + posts.bytes() + bed.bytes() + terrains.bytes();
  }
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

#pragma once

#include "products/export/post_grid.h"
#include "query/lidar.h"

// The bytes of the files that `export` writes. Each throws InputError.
namespace earthrise::products {

using Colours = terrain::Grid<glm::u8vec3>;

/// With its values at the middles of its pixels.
[[nodiscard]] std::string geotiff_of(const terrain::Grid<float>& heights, const PostGrid& grid,
                                     glm::ivec2 corner);
[[nodiscard]] std::string png_of(const terrain::Grid<uint16_t>& values);
[[nodiscard]] std::string png_of(const Colours& colours);

struct MeshTile {
  /// With one more post on each side, for its normals.
  const terrain::Grid<float>& heights;
  double spacing;
  /// Metres east and south of its first post, from the model's origin.
  glm::dvec2 corner;
  /// By which triangles may stray from the posts; 0 keeps them all. Its border keeps all of them anyway.
  double error;
  std::optional<Colours> imagery;
};
[[nodiscard]] std::string glb_of(const MeshTile& tile);

[[nodiscard]] std::string ply_of(const query::Scan& scan);
/// On a planet, with each return's place too.
[[nodiscard]] std::string csv_of(const query::Scan& scan, const world::Snapshot& world);

/// East, north and up, at a post that has neighbours all round.
[[nodiscard]] glm::vec3 normal_at(const terrain::Grid<float>& heights, int x, int y, double spacing);

}  // namespace earthrise::products

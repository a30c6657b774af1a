#pragma once

#include <memory>
#include <optional>
#include <string>

#include "terrain/raster/grid.h"

namespace earthrise::bench {

struct IntersectorTuning {
  /// Cells along a side of each mesh. Meshes hang in a quadtree of groups.
  int tile_cells = 0;
  unsigned leaf_triangles = 0;
  bool in_floats = false;

  [[nodiscard]] std::string words() const;
};

/// OpenSceneGraph's line segment intersector, over kd-trees of two triangles to a cell.
class PeerIntersector {
 public:
  /// The posts are in the planet frame, a power of two and one along each side. `planet_from_local` is a
  /// level frame among them, in which the peer works.
  PeerIntersector(const terrain::Grid<glm::dvec3>& posts, const glm::dmat4& planet_from_local,
                  const IntersectorTuning& tuning);
  ~PeerIntersector();

  /// The share of the way at which the nearest hit lies. The ends are in the local frame.
  [[nodiscard]] std::optional<double> first_hit(const glm::dvec3& from, const glm::dvec3& to);

 private:
  struct Graph;
  std::unique_ptr<Graph> graph_;
};

}  // namespace earthrise::bench

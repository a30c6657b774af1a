#pragma once

#include <osg/Node>

#include "bench/osg/peer.h"

namespace earthrise::bench {

/// What one cull traversal is given, and what it finds. Earthrise's own judge culls and measures the tiles,
/// so the peer has the same tight boxes and horizon, in place of OpenSceneGraph's spheres.
struct Cull {
  std::optional<terrain::TileJudge> judge;
  size_t tiles = 0;
  size_t triangles = 0;
  int missing = 0;
};

/// The planet as a quadtree of osg::PagedLOD, whose tiles the DatabasePager's threads build. `cull` must
/// outlive it.
[[nodiscard]] osg::ref_ptr<osg::Node> paged_planet(std::shared_ptr<const terrain::Ground> ground,
                                                   const terrain::Detail& detail, const PeerTuning& tuning,
                                                   Cull& cull);

}  // namespace earthrise::bench

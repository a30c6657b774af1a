#pragma once

#include <osg/Node>
#include <osg/PrimitiveSet>
#include <osg/StateSet>

#include "terrain/tiles/tile.h"

// Earthrise's tiles as OpenSceneGraph's objects. Safe from any thread.
namespace earthrise::bench {

/// The triangles of a grid of 2^density cells and its skirt, for all tiles of that density to share.
[[nodiscard]] osg::ref_ptr<osg::DrawElementsUShort> grid_triangles(int density);

/// One mipmapped colour texture.
[[nodiscard]] osg::ref_ptr<osg::StateSet> textured_state(const terrain::TileTextures& textures);

struct TileLook {
  int density;
  osg::DrawElementsUShort* triangles;
  /// Metres.
  double skirt;
  /// The tile, or the one above it, whose texture `state` holds.
  terrain::TileKey textured;
  osg::StateSet* state;
};

/// Buffer objects of positions, normals and texture coordinates, placed in the planet frame.
[[nodiscard]] osg::ref_ptr<osg::Node> tile_geometry(const terrain::Tile& tile, const TileLook& look);

}  // namespace earthrise::bench

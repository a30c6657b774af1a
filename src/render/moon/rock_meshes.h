#pragma once

#include <span>

#include "optics/view.h"
#include "render/quality.h"
#include "terrain/tiles/pager.h"

// Rocks become triangles on the CPU, in each frame. A software driver pays as much for an instance as for a
// draw, and most rocks are a few triangles.
namespace earthrise::render {

/// Metres, along the planet's axes.
struct RockVertex {
  /// From the eye to the ground under the rock's middle.
  glm::vec3 base;
  float tone;
  /// From there.
  glm::vec3 own;
  float diameter;
  glm::vec3 normal;
  glm::vec2 in_tile;
};

struct RockMeshes {
  std::vector<RockVertex> vertices;
  std::vector<uint32_t> indices;
};

/// Ends in `RockMeshes::indices`. A *boulder* is wide enough in the picture to show a grain, or to stand out
/// from behind the ground or the picture's edge.
struct RockRuns {
  uint32_t first = 0;
  uint32_t end_of_boulders = 0;
  uint32_t end = 0;
};

[[nodiscard]] bool shows_boulder(const terrain::ChosenTile& tile, const optics::View& view);

/// Adds a tile's rocks of about a pixel and more, standing on its mesh as that is drawn. With `seen_only`, it
/// leaves out the rocks and faces that the view cannot show.
RockRuns add_rocks(RockMeshes& meshes, const terrain::ChosenTile& tile,
                   std::span<const terrain::RockShape> shapes, const optics::View& view,
                   const Quality& quality, bool seen_only);

}  // namespace earthrise::render

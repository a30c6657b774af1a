#pragma once

#include "render/scene_pipeline.h"
#include "render/terrain/tile_grid.h"
#include "terrain/tiles/pager.h"

namespace earthrise::render {

[[nodiscard]] inline terrain::Viewpoint viewpoint_of(const optics::View& view) {
  return {view.eye.position, optics::pixel_angle(view), optics::side_normals(view)};
}

/// Draws tiles whose payloads come from a TileStore.
class TerrainPass {
 public:
  TerrainPass(const Stage& stage, gpu::Commands& setup);

  /// Radians by which skirts hang.
  [[nodiscard]] double skirt_angle(const optics::View& view) const;
  /// While tiles are `missing`, neighbours may differ by more than the quality allows. Returns the triangles
  /// drawn.
  size_t draw(const PassContext& context, std::span<const terrain::ChosenTile> tiles, bool missing);

 private:
  const Stage& stage_;
  ScenePipeline picture_;
  ScenePipeline survey_;
  GridIndices grid_;
  gpu::Buffer grid_vertices_;
  gpu::Buffer grid_indices_;
  vk::UniqueSampler clamping_;
  vk::UniqueSampler repeating_;
  gpu::Image canopy_;
  gpu::Image grit_;
};

}  // namespace earthrise::render

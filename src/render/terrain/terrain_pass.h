#pragma once

#include "render/forest/tree_pass.h"
#include "render/in_view.h"
#include "render/moon/rock_pass.h"
#include "render/scene_pipeline.h"
#include "render/terrain/drape_pass.h"
#include "render/terrain/tile_grid.h"
#include "render/towns/towns.h"

namespace earthrise::render {

/// Draws tiles whose payloads come from a TileStore.
class TerrainPass {
 public:
  TerrainPass(const Stage& stage, gpu::Commands& setup, const Towns& towns);

  /// Before each frame.
  void prepare(gpu::Commands& commands, const world::Snapshot& world);
  /// With their rocks. Returns the triangles drawn.
  size_t draw(const PassContext& context, const InView& in_view);
  size_t draw_trees(const PassContext& context, const InView& in_view);

  /// Of any drape, on a finished picture.
  void draw_legend(gpu::Commands& commands, const gpu::Layer& picture);

 private:
  void draw_drape(const PassContext& context, const InView& in_view);
  size_t draw_ground(const PassContext& context, const InView& in_view, const gpu::Texture& grit);

  const Stage& stage_;
  const Towns& towns_;
  ScenePipeline picture_;
  ScenePipeline survey_;
  ScenePipeline caster_;
  GridIndices grid_;
  gpu::Buffer grid_vertices_;
  gpu::Buffer grid_indices_;
  vk::UniqueSampler clamping_;
  vk::UniqueSampler repeating_;
  gpu::Image canopy_;
  gpu::Image grit_;
  /// Each of these three is made when a ground first needs it.
  gpu::Image signs_;
  std::optional<TreePass> trees_;
  std::optional<RockPass> rocks_;
  /// Null without one, and for radiance. Frames in flight share it.
  std::shared_ptr<DrapePass> drape_;
};

}  // namespace earthrise::render

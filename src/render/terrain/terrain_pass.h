#pragma once

#include "render/pass.h"
#include "render/quality.h"
#include "render/terrain/tile_grid.h"
#include "terrain/tiles/pager.h"

namespace earthrise::render {

/// Draws tiles whose payloads come from a TileStore.
class TerrainPass {
 public:
  TerrainPass(const gpu::Device& device, gpu::Commands& setup, const gpu::Attachments& attachments,
              const Quality& quality, const Body& body);

  /// Radians by which skirts hang.
  [[nodiscard]] double skirt_angle(const optics::View& view) const;
  /// While tiles are `missing`, neighbours may differ by more than the quality allows. Returns the triangles
  /// drawn.
  size_t draw(const PassContext& context, std::span<const terrain::ChosenTile> tiles, bool missing) const;

 private:
  Quality quality_;
  Body body_;
  gpu::Pipeline picture_;
  gpu::Pipeline survey_;
  GridIndices grid_;
  gpu::Buffer grid_vertices_;
  gpu::Buffer grid_indices_;
  vk::UniqueSampler clamping_;
  vk::UniqueSampler repeating_;
  gpu::Image canopy_;
  gpu::Image grit_;
};

}  // namespace earthrise::render

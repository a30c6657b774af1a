#pragma once

#include "render/overlay/overlay_pass.h"
#include "render/scene_pipeline.h"
#include "world/drape.h"

namespace earthrise::render {

/// A drape's texture and legend. TerrainPass draws the tiles.
class DrapePass {
 public:
  /// `tiles` gives the vertex streams.
  DrapePass(const Stage& stage, gpu::Commands& commands, std::shared_ptr<const world::Drape> drape,
            gpu::PipelineSpec tiles);

  [[nodiscard]] const std::shared_ptr<const world::Drape>& drape() const { return drape_; }
  void use(const PassContext& context, vk::Sampler clamping);
  /// At the bottom left of a finished picture, which is ready to be copied from before and after.
  void draw_legend(gpu::Commands& commands, const gpu::Layer& picture);

 private:
  const Stage& stage_;
  std::shared_ptr<const world::Drape> drape_;
  ScenePipeline pipeline_;
  gpu::Image colours_;
  OverlayPass overlay_;
};

}  // namespace earthrise::render

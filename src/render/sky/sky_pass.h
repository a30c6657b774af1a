#pragma once

#include "render/scene_pipeline.h"

namespace earthrise::render {

/// Draws the glow of the air wherever nothing else has been drawn.
class SkyPass {
 public:
  SkyPass(const Stage& stage, gpu::Commands& setup);

  /// With `over_terrain`, the part well below the horizon is taken to be hidden.
  void draw(const PassContext& context, bool over_terrain);

 private:
  ScenePipeline pipeline_;
  gpu::Buffer vertices_;
  gpu::Buffer indices_;
};

}  // namespace earthrise::render

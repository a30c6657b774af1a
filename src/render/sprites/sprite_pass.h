#pragma once

#include "render/renderer.h"
#include "render/scene_pipeline.h"

namespace earthrise::render {

/// Draws particles, rain and snow, lightning, and what lamps do in fog and on wet runways.
class SpritePass {
 public:
  explicit SpritePass(const Stage& stage);

  /// Before the film is begun.
  void prepare(gpu::Commands& commands, const world::Snapshot& world);

  /// Last on the film. Returns the triangles drawn.
  size_t draw(const PassContext& context, const ViewRequest& request);

 private:
  struct Picture {
    std::shared_ptr<const media::Image> image;
    std::shared_ptr<gpu::Image> stored;
  };

  const Stage& stage_;
  ScenePipeline plain_;
  ScenePipeline pictured_;
  vk::UniqueSampler sampler_;
  std::map<const media::Image*, Picture> pictures_;
};

}  // namespace earthrise::render

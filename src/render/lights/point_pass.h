#pragma once

#include "render/develop/framing.h"
#include "render/scene_pipeline.h"
#include "render/target_images.h"

namespace earthrise::render {

/// Draws light points on the developed picture, so that they look the same at every preset, and neither
/// smoothing nor the tone curve spoils them. Each is shown or hidden whole, by the depths around its middle.
class PointPass {
 public:
  explicit PointPass(const Stage& stage);

  /// Leaves the images as it finds them: the picture ready to be copied, and the depths as a target.
  void draw(const PassContext& context, const Target::Images& images, const Framing& framing,
            std::optional<uint32_t> hidden_entity);

 private:
  const Stage& stage_;
  ScenePipeline glare_;
  ScenePipeline cores_;
  vk::UniqueSampler sampler_;
};

}  // namespace earthrise::render

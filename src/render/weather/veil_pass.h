#pragma once

#include <future>

#include "render/scene_pipeline.h"
#include "render/target_images.h"

namespace earthrise::render {

/// Draws the veil of veil.glsl, and keeps the noise that clouds, dust and smoke are made of.
class VeilPass {
 public:
  VeilPass(const Stage& stage, gpu::Commands& setup);

  /// The noise is made on another thread when it is first wanted. Unless told to `wait`, all is even until
  /// then.
  void prepare(gpu::Commands& commands, const world::Snapshot& world, bool wait);

  [[nodiscard]] gpu::Texture noise() const { return {noise_.layer().view, *repeating_}; }
  /// In place of a veil.
  [[nodiscard]] gpu::Texture blank() const { return {blank_.layer().view, *nearest_}; }

  /// Before the film is begun, for an outlook that has a veil. Returns it.
  [[nodiscard]] gpu::Texture draw(const PassContext& context, Target::Images& images);

 private:
  const Stage& stage_;
  ScenePipeline clean_;
  ScenePipeline dusty_;
  vk::UniqueSampler repeating_;
  vk::UniqueSampler nearest_;
  gpu::Image blank_;
  gpu::Image noise_;
  bool has_asked_ = false;
  std::future<std::vector<uint16_t>> coming_;
};

}  // namespace earthrise::render

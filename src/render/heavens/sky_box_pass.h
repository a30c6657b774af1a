#pragma once

#include <future>

#include "render/heavens/sky_cube.h"
#include "render/scene_pipeline.h"

namespace earthrise::render {

/// Keeps the world's sky box on the device, and draws it over the sky.
class SkyBoxPass {
 public:
  SkyBoxPass(const Stage& stage, gpu::Commands& setup);

  /// New faces are made ready on another thread. Unless told to `wait`, it keeps the old ones until then.
  void update(gpu::Commands& commands, const SkyFaces& faces, bool wait);
  void draw(const PassContext& context);

  [[nodiscard]] Features features() const { return shown_ == SkyFaces() ? 0 : feature::sky_box; }
  /// For the binding of sky_box.glsl. It is clear if there is no sky box.
  [[nodiscard]] gpu::Texture texture() const { return {cube_->whole(), *sampler_}; }

 private:
  const gpu::Device& device_;
  /// The most that the film can hold.
  float brightest_;
  ScenePipeline pipeline_;
  vk::UniqueSampler sampler_;
  std::shared_ptr<const gpu::Image> cube_;
  SkyFaces shown_;
  SkyFaces started_;
  std::future<StagedImage> next_;
};

}  // namespace earthrise::render

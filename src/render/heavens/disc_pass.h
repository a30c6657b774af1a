#pragma once

#include <future>

#include "render/heavens/staged_image.h"
#include "render/scene_pipeline.h"

namespace earthrise::render {

/// Adds the Sun, the companion body and their glare to the sky.
class DiscPass {
 public:
  DiscPass(const Stage& stage, gpu::Commands& setup, Log& log);

  /// Before each view is begun. The companion's map is read on another thread when first needed; unless told
  /// to `wait`, it shows a plain globe until then.
  void prepare(gpu::Commands& commands, const Outlook& outlook, bool wait);
  void draw(const PassContext& context);
  /// Over all else.
  void draw_sun_glare(const PassContext& context);

 private:
  [[nodiscard]] bool is_picture() const { return stage_.quality.film != Film::radiance; }

  const Stage& stage_;
  Log& log_;
  BodyKind companion_;
  ScenePipeline sun_;
  ScenePipeline globe_;
  ScenePipeline glare_;
  vk::UniqueSampler sampler_;
  std::shared_ptr<const gpu::Image> map_;
  bool map_started_ = false;
  std::future<StagedImage> next_map_;
};

}  // namespace earthrise::render

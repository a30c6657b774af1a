#pragma once

#include "render/in_view.h"
#include "render/models/model_store.h"
#include "render/scene_pipeline.h"

namespace earthrise::render {

/// Draws entities.
class ModelPass {
 public:
  ModelPass(const Stage& stage, gpu::Commands& setup, const ModelStore& models);

  /// Both return the triangles drawn.
  size_t draw_opaque(const PassContext& context, std::span<const EntityInView> instances);
  size_t draw_blended(const PassContext& context, std::span<const EntityInView> instances);

 private:
  size_t draw(const PassContext& context, const EntityInView& instance, ScenePipeline& pipeline);

  const ModelStore& models_;
  ScenePipeline opaque_;
  ScenePipeline blended_;
  ScenePipeline survey_;
  gpu::Image reflection_table_;
  vk::UniqueSampler table_sampler_;
};

}  // namespace earthrise::render

#pragma once

#include "render/models/model_store.h"
#include "render/scene_pipeline.h"

namespace earthrise::render {

/// Draws entities.
class ModelPass {
 public:
  struct Instance {
    const world::Entity* entity;
    double distance;
  };

  ModelPass(const Stage& stage, gpu::Commands& setup, const ModelStore& models);

  /// The placed entities in the view, nearest first, without the one numbered `hidden`.
  [[nodiscard]] std::vector<Instance> choose(const Outlook& outlook, std::optional<uint32_t> hidden) const;

  /// Both return the triangles drawn.
  size_t draw_opaque(const PassContext& context, std::span<const Instance> instances);
  size_t draw_blended(const PassContext& context, std::span<const Instance> instances);

 private:
  size_t draw(const PassContext& context, const Instance& instance, ScenePipeline& pipeline);

  const ModelStore& models_;
  ScenePipeline opaque_;
  ScenePipeline blended_;
  ScenePipeline survey_;
  gpu::Image reflection_table_;
  vk::UniqueSampler table_sampler_;
};

}  // namespace earthrise::render

#pragma once

#include "render/in_view.h"
#include "render/models/entity_air.h"
#include "render/models/figures.h"
#include "render/models/wardrobe.h"
#include "render/scene_pipeline.h"

namespace earthrise::render {

/// Draws entities, but in a picture not those that are specks.
class ModelPass {
 public:
  ModelPass(const Stage& stage, gpu::Commands& setup, Log& log);

  [[nodiscard]] Wardrobe& wardrobe() { return wardrobe_; }

  /// For one view's picture, before its drawing begins.
  void prepare(const PassContext& context, std::span<const EntityInView> entities) {
    air_.fill(context, entities);
  }
  /// Both return the triangles drawn.
  size_t draw_opaque(const PassContext& context, Figures& figures, std::span<const EntityInView> entities);
  size_t draw_blended(const PassContext& context, Figures& figures, std::span<const EntityInView> entities);

 private:
  size_t draw(const PassContext& context, Figures& figures, std::span<const EntityInView> entities,
              ScenePipeline& pipeline);

  void use_custom(const PassContext& context, CustomMaterial& custom, Features features, bool blended);

  const Stage& stage_;
  Wardrobe wardrobe_;
  ScenePipeline opaque_;
  ScenePipeline blended_;
  ScenePipeline survey_;
  EntityAir air_;
  gpu::Image reflection_table_;
  vk::UniqueSampler table_sampler_;
};

}  // namespace earthrise::render

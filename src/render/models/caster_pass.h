#pragma once

#include "render/models/figures.h"
#include "render/scene_pipeline.h"

namespace earthrise::render {

/// Draws entities into a shadow map. A material that is more than half clear casts no shadow.
class CasterPass {
 public:
  explicit CasterPass(const Stage& stage);

  void draw(gpu::Commands& commands, Figures& figures, std::span<const world::Entity* const> entities,
            const glm::dmat4& clip_from_offset);

 private:
  ScenePipeline solid_;
  ScenePipeline cut_out_;
};

}  // namespace earthrise::render

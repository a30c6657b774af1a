#pragma once

#include "render/models/model_store.h"

namespace earthrise::render {

/// Draws entities into a shadow map. What is more than half clear casts no shadow.
class CasterPass {
 public:
  CasterPass(const gpu::Device& device, const ModelStore& models);

  void draw(gpu::Commands& commands, std::span<const world::Entity* const> entities, const glm::dvec3& eye,
            const glm::dmat4& clip_from_offset) const;

 private:
  const ModelStore& models_;
  gpu::Pipeline solid_;
  gpu::Pipeline cut_out_;
};

}  // namespace earthrise::render

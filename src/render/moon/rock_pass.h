#pragma once

#include "render/in_view.h"
#include "render/moon/rock_meshes.h"
#include "render/scene_pipeline.h"

namespace earthrise::render {

/// Draws the rocks of tiles whose payloads come from a TileStore.
class RockPass {
 public:
  /// They share the ground's shader for the survey.
  RockPass(const Stage& stage, std::span<const uint32_t> survey_shader);

  /// Returns the triangles drawn.
  size_t draw(const PassContext& context, const InView& in_view, const gpu::Texture& soil,
              vk::Sampler clamping);

 private:
  const Stage& stage_;
  ScenePipeline picture_;
  ScenePipeline survey_;
  ScenePipeline caster_;
  /// Kept for its memory.
  RockMeshes meshes_;
};

}  // namespace earthrise::render

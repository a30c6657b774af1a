#pragma once

#include "render/forest/tree_shapes.h"
#include "render/in_view.h"
#include "render/scene_pipeline.h"

namespace earthrise::render {

/// Draws the trees of tiles as *cards* that face the eye: one for a far tree, and one for each bough of a
/// near one. Further off, fewer and fewer stand for the rest, until only the ground's own canopy is left.
class TreePass {
 public:
  TreePass(const Stage& stage, gpu::Commands& setup);

  /// In a picture or a survey. Returns the triangles drawn.
  size_t draw(const PassContext& context, const InView& in_view, vk::Sampler clamping);

 private:
  const Stage& stage_;
  ScenePipeline picture_;
  ScenePipeline survey_;
  std::vector<TreeShape> shapes_;
  gpu::Image atlas_;
};

}  // namespace earthrise::render

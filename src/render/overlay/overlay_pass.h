#pragma once

#include "gpu/commands.h"
#include "media/draw_list.h"

namespace earthrise::render {

/// Blends flat drawing over a finished picture.
class OverlayPass {
 public:
  OverlayPass(const gpu::Device& device, vk::Format format);

  /// `canvas` must be ready as a colour target, and stays so.
  void draw(gpu::Commands& commands, const gpu::Layer& canvas, const media::DrawList& list);

 private:
  const gpu::Device& device_;
  gpu::Pipeline pipeline_;
  vk::UniqueSampler sampler_;
  std::shared_ptr<const media::Image> atlas_;
  std::shared_ptr<const gpu::Image> stored_atlas_;
};

}  // namespace earthrise::render

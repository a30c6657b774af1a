#pragma once

#include "gpu/commands.h"
#include "render/channels/compositor.h"

namespace earthrise::render {

/// Throws projectors' pictures back onto their screen.
class PreviewPass {
 public:
  explicit PreviewPass(const gpu::Device& device);

  /// Images are ready to be copied from, before and after.
  void draw(gpu::Commands& commands, const gpu::Layer& picture, std::span<const Projected> projectors,
            const optics::Panorama& view, const glm::dvec3& eye);

 private:
  const gpu::Device& device_;
  gpu::Pipeline add_;
  gpu::Pipeline encode_;
  vk::UniqueSampler sampler_;
  std::shared_ptr<const gpu::Image> light_;
};

}  // namespace earthrise::render

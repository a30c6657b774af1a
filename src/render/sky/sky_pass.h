#pragma once

#include "render/pass.h"

namespace earthrise::render {

/// Draws the sky and the Sun wherever nothing else has been drawn.
class SkyPass {
 public:
  SkyPass(const gpu::Device& device, gpu::Commands& setup, const gpu::Attachments& attachments);

  /// With `over_terrain`, the part well below the horizon is taken to be hidden.
  void draw(const PassContext& context, bool over_terrain) const;

 private:
  gpu::Pipeline pipeline_;
  gpu::Buffer vertices_;
  gpu::Buffer indices_;
};

}  // namespace earthrise::render

#pragma once

#include "render/pass.h"

namespace earthrise::render {

/// Draws the sky and the Sun wherever nothing else has been drawn.
class SkyPass {
 public:
  SkyPass(const gpu::Device& device, gpu::Commands& setup, const gpu::Attachments& attachments);

  void draw(const PassContext& context) const;

 private:
  gpu::Pipeline pipeline_;
  gpu::Buffer vertices_;
  gpu::Buffer indices_;
};

}  // namespace earthrise::render

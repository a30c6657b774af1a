#pragma once

#include <map>

#include "gpu/commands.h"
#include "media/lettering.h"
#include "render/channels/compositor.h"

namespace earthrise::render {

class PatternPass {
 public:
  PatternPass(const gpu::Device& device, vk::Format format);

  /// `view` is one of the tile's sources, in the viewer's axes. The picture is left ready to be copied from.
  void draw(gpu::Commands& commands, const gpu::Layer& picture, const optics::View& view,
            const TestPattern& pattern, const optics::Tile& tile);

 private:
  [[nodiscard]] const gpu::Image& label_of(gpu::Commands& commands, const std::string& text);

  const gpu::Device& device_;
  gpu::Pipeline pipeline_;
  vk::UniqueSampler sampler_;
  media::Typeface typeface_;
  std::map<std::string, gpu::Image> labels_;
};

}  // namespace earthrise::render

#pragma once

#include "core/clock.h"
#include "features/waves.h"
#include "gpu/commands.h"
#include "media/fourier.h"

namespace earthrise::render {

/// Keeps the sea's cascades on the device, as waves.glsl reads them.
class WaveMaps {
 public:
  WaveMaps(const gpu::Device& device, gpu::Commands& setup);

  /// Does nothing if they are of these waves and this time already.
  void update(gpu::Commands& commands, const std::shared_ptr<const features::Waves>& waves, RunTime now);

  [[nodiscard]] gpu::Texture texture() const { return {maps_.whole(), *sampler_}; }

 private:
  [[nodiscard]] std::vector<glm::vec4> cascade(size_t number);

  gpu::Image maps_;
  vk::UniqueSampler sampler_;
  std::optional<media::FourierSum> sum_;
  std::shared_ptr<const features::Waves> waves_;
  RunTime time_{0};
};

}  // namespace earthrise::render

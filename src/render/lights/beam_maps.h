#pragma once

#include <functional>

#include "gpu/commands.h"
#include "render/lights/beams.h"
#include "render/stage.h"

namespace earthrise::render {

/// The depths seen from the lamps of beams, a layer for each.
class BeamMaps {
 public:
  BeamMaps(const Stage& stage, const gpu::Commands& setup);

  void draw(const gpu::Commands& commands, std::span<const Beam> beams,
            const std::function<void(const Beam&)>& draw_casters) const;
  /// For the binding of lamps.glsl.
  [[nodiscard]] gpu::Texture texture() const { return {maps_.whole(), *comparing_}; }

 private:
  gpu::Image maps_;
  vk::UniqueSampler comparing_;
};

}  // namespace earthrise::render

#pragma once

#include <functional>

#include "gpu/commands.h"
#include "render/shadows/shadow_windows.h"
#include "render/stage.h"

namespace earthrise::render {

/// The depths seen through shadow windows, a layer for each.
class ShadowMaps {
 public:
  /// Draws a window's casters, given the way from an offset to clip space.
  using DrawCasters = std::function<void(const ShadowWindow&, const glm::dmat4& clip_from_offset)>;

  ShadowMaps(const gpu::Device& device, const gpu::Commands& setup, const ShadowRoom& room);

  void draw(const gpu::Commands& commands, std::span<const ShadowWindow> windows,
            const DrawCasters& draw_casters) const;
  /// For the binding of shadows.glsl.
  [[nodiscard]] gpu::Texture texture() const { return {maps_.whole(), *comparing_}; }

 private:
  gpu::Image maps_;
  vk::UniqueSampler comparing_;
};

}  // namespace earthrise::render

#include "render/shadows/shadow_maps.h"

#include <glm/gtc/matrix_transform.hpp>

namespace earthrise::render {

ShadowMaps::ShadowMaps(const gpu::Device& device, const gpu::Commands& setup, const ShadowRoom& room)
    : maps_(device,
            {.size = {static_cast<uint32_t>(room.side), static_cast<uint32_t>(room.side)},
             .format = gpu::depth_format,
             .usage = vk::ImageUsageFlagBits::eDepthStencilAttachment | vk::ImageUsageFlagBits::eSampled,
             .layers = static_cast<uint32_t>(room.windows),
             .whole = vk::ImageViewType::e2DArray}),
      comparing_(gpu::make_depth_sampler(device)) {
  for (uint32_t layer = 0; layer < maps_.spec().layers; ++layer)
    setup.barrier(maps_.layer(layer), gpu::Use::nothing, gpu::Use::sampled);
}

void ShadowMaps::draw(const gpu::Commands& commands, std::span<const ShadowWindow> windows,
                      const DrawCasters& draw_casters) const {
  const glm::dmat4 clip_from_map = glm::scale(glm::translate(glm::dmat4(1), {-1, -1, 0}), {2, 2, 1});
  for (uint32_t i = 0; i < windows.size(); ++i) {
    const gpu::Layer layer = maps_.layer(i);
    commands.barrier(layer, gpu::Use::sampled, gpu::Use::depth_target, gpu::Contents::discard);
    commands.begin_drawing({.colour = {.size = layer.size}, .depth = layer.view});
    draw_casters(windows[i], clip_from_map * windows[i].map_from_offset);
    commands->endRendering();
    commands.barrier(layer, gpu::Use::depth_target, gpu::Use::sampled);
  }
}

}  // namespace earthrise::render

#include "render/lights/beam_maps.h"

namespace earthrise::render {
namespace {

gpu::ImageSpec beam_layers(const Quality& quality) {
  const auto count = static_cast<uint32_t>(beam_count(quality));
  const uint32_t side = count > 0 ? beam_side(quality) : 1;
  return {.size = {side, side},
          .format = gpu::depth_format,
          .usage = vk::ImageUsageFlagBits::eDepthStencilAttachment | vk::ImageUsageFlagBits::eSampled,
          .layers = std::max(count, 1U),
          .whole = vk::ImageViewType::e2DArray};
}

}  // namespace

BeamMaps::BeamMaps(const Stage& stage, const gpu::Commands& setup)
    : maps_(stage.device, beam_layers(stage.quality)), comparing_(gpu::make_depth_sampler(stage.device)) {
  for (uint32_t layer = 0; layer < maps_.spec().layers; ++layer)
    setup.barrier(maps_.layer(layer), gpu::Use::nothing, gpu::Use::sampled);
}

void BeamMaps::draw(const gpu::Commands& commands, std::span<const Beam> beams,
                    const std::function<void(const Beam&)>& draw_casters) const {
  for (uint32_t i = 0; i < beams.size(); ++i) {
    const gpu::Layer layer = maps_.layer(i);
    commands.barrier(layer, gpu::Use::sampled, gpu::Use::depth_target, gpu::Contents::discard);
    commands.begin_drawing({.colour = {.size = layer.size}, .depth = layer.view});
    draw_casters(beams[i]);
    commands->endRendering();
    commands.barrier(layer, gpu::Use::depth_target, gpu::Use::sampled);
  }
}

}  // namespace earthrise::render

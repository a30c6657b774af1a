#include "render/overlay/overlay_pass.h"

#include <algorithm>

#include "render/texture.h"

namespace earthrise::render {
namespace {

const auto overlay_vertex_shader = std::to_array<uint32_t>(
#include "overlay.vert.spv"
);
const auto overlay_fragment_shader = std::to_array<uint32_t>(
#include "overlay.frag.spv"
);

using CanvasSize = std::array<float, 2>;

}  // namespace

OverlayPass::OverlayPass(const gpu::Device& device, vk::Format format)
    : device_(device),
      pipeline_(device,
                {.vertex_shader = overlay_vertex_shader,
                 .fragment_shader = overlay_fragment_shader,
                 .attachments = {.colour = format, .depth = false},
                 .streams = {{sizeof(media::DrawList::Vertex),
                              {{vk::Format::eR32G32B32A32Sfloat},
                               {vk::Format::eR8G8B8A8Unorm, offsetof(media::DrawList::Vertex, colour)}}}},
                 .uniforms = false,
                 .textures = 1,
                 .push_constant_bytes = sizeof(CanvasSize),
                 .blend = gpu::Blend::over}),
      sampler_(gpu::make_sampler(device, vk::SamplerAddressMode::eClampToEdge)) {}

void OverlayPass::draw(gpu::Commands& commands, const gpu::Layer& canvas, const media::DrawList& list) {
  if (list.indices.empty()) return;
  if (list.atlas != atlas_) {
    atlas_ = list.atlas;
    stored_atlas_ = std::make_shared<gpu::Image>(
        upload_texture(device_, commands, {atlas_.get(), 1}, vk::Format::eR8G8B8A8Unorm));
  }
  commands.keep_alive(stored_atlas_);
  const gpu::Slice vertices = commands.stage(gpu::bytes_of(list.vertices));
  const gpu::Slice indices = commands.stage(gpu::bytes_of(list.indices));
  const gpu::Texture texture{stored_atlas_->layer().view, *sampler_};
  const auto width = static_cast<int>(canvas.size.width);
  const auto height = static_cast<int>(canvas.size.height);

  commands.begin_drawing({.colour = canvas, .contents = gpu::Contents::keep});
  commands.use(pipeline_, vk::CullModeFlagBits::eNone);
  commands.bind_textures(1, {&texture, 1});
  commands.push(CanvasSize{static_cast<float>(width), static_cast<float>(height)});
  commands->bindVertexBuffers(0, vertices.buffer, vertices.offset);
  commands->bindIndexBuffer(indices.buffer, indices.offset, vk::IndexType::eUint32);
  for (const media::DrawList::Batch& batch : list.batches) {
    const int left = std::clamp(batch.clip[0], 0, width);
    const int top = std::clamp(batch.clip[1], 0, height);
    const vk::Extent2D size{static_cast<uint32_t>(std::clamp(batch.clip[2], left, width) - left),
                            static_cast<uint32_t>(std::clamp(batch.clip[3], top, height) - top)};
    commands->setScissor(0, vk::Rect2D{{left, top}, size});
    commands->drawIndexed(batch.index_count, 1, batch.first_index, 0, 0);
  }
  commands->endRendering();
}

}  // namespace earthrise::render

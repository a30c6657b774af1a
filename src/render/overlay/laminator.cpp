#include "render/overlay/laminator.h"

#include "render/develop/insets.h"
#include "render/stage.h"
#include "render/target_images.h"

namespace earthrise::render {
namespace {
namespace laminating {

const auto vertex_shader = std::to_array<uint32_t>(
#include "ply.vert.spv"
);
const auto bitmap_shader = std::to_array<uint32_t>(
#include "ply_bitmap.frag.spv"
);
const auto feed_shader = std::to_array<uint32_t>(
#include "ply_feed.frag.spv"
);

/// The twin of the block in ply.glsl.
struct Constants {
  std::array<float, 6> place;
  glm::vec2 sheet;
  float opacity;
};

gpu::PipelineSpec spec_of(bool is_feed) {
  return {.vertex_shader = vertex_shader,
          .fragment_shader = is_feed ? std::span<const uint32_t>(feed_shader) : bitmap_shader,
          .attachments = {picture_format, false},
          .uniforms = false,
          .textures = is_feed ? 1U : 0U,
          .storage_buffers = is_feed ? 0U : 1U,
          .push_constant_bytes = sizeof(Constants),
          .blend = gpu::Blend::over_premultiplied};
}

void draw_ply(gpu::Commands& commands, const gpu::Layer& canvas, const gpu::Pipeline& pipeline,
              const media::Ply& ply) {
  const glm::ivec2 sheet(canvas.size.width, canvas.size.height);
  const glm::ivec2 low = glm::clamp(glm::ivec2(ply.clip[0], ply.clip[1]), glm::ivec2(0), sheet);
  const glm::uvec2 size = glm::clamp(glm::ivec2(ply.clip[2], ply.clip[3]), low, sheet) - low;
  commands.use(pipeline, vk::CullModeFlagBits::eNone);
  commands->setScissor(0, vk::Rect2D{{low.x, low.y}, {size.x, size.y}});
  commands.push(Constants{ply.place, sheet, ply.opacity});
}

}  // namespace laminating
}  // namespace

struct Laminator::Pipelines {
  gpu::Pipeline bitmap;
  gpu::Pipeline feed;
  vk::UniqueSampler sampler;
};

Laminator::Laminator(std::shared_ptr<gpu::Device> device) : device_(std::move(device)) {}

Laminator::~Laminator() { device_->finish(); }

void Laminator::blank(Target& target, glm::ivec2 size) {
  gpu::Commands& commands = device_->begin();
  clear_target(commands, fit_plain(*device_, commands, target, size, picture_format, false), false);
  device_->submit();
}

void Laminator::lay(const Target& target, std::span<const media::Ply> plies, const Feeds& feeds) {
  using gpu::Use;
  if (plies.empty()) return;
  if (!pipelines_)
    pipelines_ = std::make_unique<Pipelines>(gpu::Pipeline(*device_, laminating::spec_of(false)),
                                             gpu::Pipeline(*device_, laminating::spec_of(true)),
                                             gpu::make_flat_sampler(*device_, vk::Filter::eLinear));
  gpu::Commands& commands = device_->begin();
  const gpu::Layer canvas = target.images()->picture.layer();
  commands.keep_alive(target.images());
  const auto turn_feeds = [&](Use from, Use to) {
    for (const auto& [name, feed] : feeds) {
      commands.keep_alive(feed.images());
      commands.barrier(feed.images()->picture.layer(), from, to);
    }
  };
  turn_feeds(Use::copy_from, Use::sampled);
  commands.barrier(canvas, Use::copy_from, Use::colour_target);
  commands.begin_drawing({.colour = canvas, .contents = gpu::Contents::keep});
  for (const media::Ply& ply : plies) {
    if (!ply.bitmap && !feeds.contains(ply.feed)) continue;
    laminating::draw_ply(commands, canvas, ply.bitmap ? pipelines_->bitmap : pipelines_->feed, ply);
    if (ply.bitmap) {
      commands.bind_storage(std::array{commands.stage(gpu::bytes_of(ply.bitmap->pixels))});
    } else {
      commands.bind_textures(1, std::array{gpu::Texture{feeds.at(ply.feed).images()->picture.layer().view,
                                                        *pipelines_->sampler}});
    }
    commands->draw(6, 1, 0, 0);
  }
  commands->endRendering();
  commands.barrier(canvas, Use::colour_target, Use::copy_from);
  turn_feeds(Use::sampled, Use::copy_from);
  device_->submit();
}

}  // namespace earthrise::render

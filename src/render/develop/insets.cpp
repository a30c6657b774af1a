#include "render/develop/insets.h"

#include "core/error.h"
#include "render/stage.h"

namespace earthrise::render {
namespace {
namespace insetting {

using gpu::Use;

glm::ivec2 size_of(const gpu::Image& image) { return {image.spec().size.width, image.spec().size.height}; }

vk::Rect2D rect_of(glm::ivec2 from, glm::ivec2 to) {
  return {{from.x, from.y}, {static_cast<uint32_t>(to.x - from.x), static_cast<uint32_t>(to.y - from.y)}};
}

void clear(const gpu::Commands& commands, const gpu::Layer& layer) {
  commands.barrier(layer, Use::copy_from, Use::colour_target, gpu::Contents::discard);
  commands.begin_drawing({layer});
  commands->endRendering();
  commands.barrier(layer, Use::colour_target, Use::copy_from);
}

/// `area` is of the whole.
void copy(const gpu::Commands& commands, const gpu::Layer& from, const gpu::Layer& whole, glm::ivec2 at,
          const vk::Rect2D& area) {
  const vk::ImageSubresourceLayers colours{vk::ImageAspectFlagBits::eColor, 0, 0, 1};
  commands.barrier(whole, Use::copy_from, Use::copy_to);
  commands->copyImage(from.image, vk::ImageLayout::eTransferSrcOptimal, whole.image,
                      vk::ImageLayout::eTransferDstOptimal,
                      vk::ImageCopy{colours,
                                    {area.offset.x - at.x, area.offset.y - at.y, 0},
                                    colours,
                                    {area.offset.x, area.offset.y, 0},
                                    {area.extent.width, area.extent.height, 1}});
  commands.barrier(whole, Use::copy_to, Use::copy_from);
}

void draw_border(const gpu::Commands& commands, const gpu::Image& whole, glm::ivec2 low, glm::ivec2 high) {
  std::vector<vk::ClearRect> sides;
  if (low.x > 0) sides.push_back({rect_of(low, {low.x + 1, high.y}), 0, 1});
  if (low.y > 0) sides.push_back({rect_of(low, {high.x, low.y + 1}), 0, 1});
  if (high.x < size_of(whole).x) sides.push_back({rect_of({high.x - 1, low.y}, high), 0, 1});
  if (high.y < size_of(whole).y) sides.push_back({rect_of({low.x, high.y - 1}, high), 0, 1});
  if (sides.empty()) return;
  vk::ClearAttachment dark{.aspectMask = vk::ImageAspectFlagBits::eColor};
  dark.clearValue.color.float32 = std::array{0.1F, 0.1F, 0.1F, 1.0F};
  commands.barrier(whole.layer(), Use::copy_from, Use::colour_target);
  commands.begin_drawing({.colour = whole.layer(), .contents = gpu::Contents::keep});
  commands->clearAttachments(dark, sides);
  commands->endRendering();
  commands.barrier(whole.layer(), Use::colour_target, Use::copy_from);
}

}  // namespace insetting
}  // namespace

Target::Images& fit_plain(const gpu::Device& device, gpu::Commands& commands, Target& target, glm::ivec2 size,
                          vk::Format format, bool with_survey) {
  using Usage = vk::ImageUsageFlagBits;
  const vk::Extent2D extent{static_cast<uint32_t>(size.x), static_cast<uint32_t>(size.y)};
  const vk::PhysicalDeviceLimits& limits = device.properties().limits;
  if (extent.width > limits.maxFramebufferWidth || extent.height > limits.maxFramebufferHeight) {
    throw InputError("this graphics device draws at most {}x{} pixels, not {}x{}. Give a smaller --size.",
                     limits.maxFramebufferWidth, limits.maxFramebufferHeight, size.x, size.y);
  }
  std::shared_ptr<Target::Images>& images = target.images();
  if (!images || images->picture.spec().size != extent || (with_survey && !images->survey)) {
    const auto usage = Usage::eColorAttachment | Usage::eSampled | Usage::eTransferSrc | Usage::eTransferDst;
    images = std::make_shared<Target::Images>();
    images->picture = {device, {extent, format, usage}};
    if (with_survey) images->survey = {device, {extent, survey_attachments.colour, usage}};
  }
  commands.keep_alive(images);
  return *images;
}

void clear_target(const gpu::Commands& commands, const Target::Images& images, bool survey) {
  insetting::clear(commands, images.picture.layer());
  if (survey) insetting::clear(commands, images.survey.layer());
}

void copy_inset(const gpu::Commands& commands, const Target::Images& from, const Target::Images& whole,
                const Inset& inset) {
  using namespace insetting;
  const glm::ivec2 low = glm::max(inset.at, 0);
  const glm::ivec2 high =
      glm::min(glm::min(inset.at, size_of(whole.picture)) + size_of(from.picture), size_of(whole.picture));
  if (low.x >= high.x || low.y >= high.y || &from == &whole) return;
  copy(commands, from.picture.layer(), whole.picture.layer(), inset.at, rect_of(low, high));
  if (inset.with_survey)
    copy(commands, from.survey.layer(), whole.survey.layer(), inset.at, rect_of(low, high));
  if (inset.has_border) draw_border(commands, whole.picture, low, high);
}

}  // namespace earthrise::render

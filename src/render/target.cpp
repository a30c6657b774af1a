#include <bit>
#include <cmath>
#include <cstring>

#include "core/error.h"
#include "render/pass.h"
#include "render/target_images.h"

namespace earthrise::render {
namespace {

template <class Texel>
std::vector<Texel> read_back(gpu::Device& device, const gpu::Layer& layer) {
  std::vector<Texel> texels(size_t{layer.size.width} * layer.size.height);
  const gpu::Buffer copy(device, texels.size() * sizeof(Texel), vk::BufferUsageFlagBits::eTransferDst,
                         gpu::Memory::readback);
  const gpu::Commands& commands = device.begin();
  commands->copyImageToBuffer(
      layer.image, vk::ImageLayout::eTransferSrcOptimal, copy.get(),
      vk::BufferImageCopy{.imageSubresource = {vk::ImageAspectFlagBits::eColor, 0, 0, 1},
                          .imageExtent = {layer.size.width, layer.size.height, 1}});
  commands.barrier(gpu::Use::copy_to, gpu::Use::host_read);
  device.wait_for(device.submit());
  std::memcpy(texels.data(), copy.mapped().data(), copy.mapped().size());
  return texels;
}

}  // namespace

Target::Target(std::shared_ptr<gpu::Device> device) : device_(std::move(device)) {}

void Target::fit(int width, int height, int samples, bool survey) {
  using Usage = vk::ImageUsageFlagBits;
  const vk::Extent2D size{static_cast<uint32_t>(width), static_cast<uint32_t>(height)};
  const auto count = static_cast<vk::SampleCountFlagBits>(samples);
  const vk::PhysicalDeviceLimits& limits = device_->properties().limits;
  if (size.width > limits.maxFramebufferWidth || size.height > limits.maxFramebufferHeight) {
    throw InputError("this graphics device draws at most {}x{} pixels, not {}x{}. Give a smaller --size.",
                     limits.maxFramebufferWidth, limits.maxFramebufferHeight, width, height);
  }
  if (!images_ || images_->depth.spec().size != size || images_->depth.spec().samples != count) {
    images_ = std::make_shared<Images>();
    images_->picture = {*device_, {size, picture_format, Usage::eColorAttachment | Usage::eTransferSrc}};
    images_->depth = {*device_, {size, gpu::depth_format, Usage::eDepthStencilAttachment, 1, 1, count}};
    if (samples > 1)
      images_->multisampled = {*device_, {size, picture_format, Usage::eColorAttachment, 1, 1, count}};
  }
  if (survey && !images_->survey) {
    images_->survey = {*device_,
                       {size, survey_attachments.colour, Usage::eColorAttachment | Usage::eTransferSrc}};
    images_->survey_depth = {*device_, {size, gpu::depth_format, Usage::eDepthStencilAttachment}};
  }
}

media::Image Target::read_picture() const {
  const gpu::Layer layer = images_->picture.layer();
  media::Image image{static_cast<int>(layer.size.width), static_cast<int>(layer.size.height)};
  image.rgba.reserve(size_t{4} * image.width * image.height);
  for (const auto& [blue, green, red, alpha] : read_back<std::array<uint8_t, 4>>(*device_, layer)) {
    image.rgba.insert(image.rgba.end(), {red, green, blue, 255});
  }
  return image;
}

Survey Target::read_survey() const {
  Survey survey;
  for (const auto& [range, label] : read_back<std::array<uint32_t, 2>>(*device_, images_->survey.layer())) {
    survey.range.push_back(label == 0 ? NAN : std::bit_cast<float>(range));
    survey.labels.push_back(label);
  }
  return survey;
}

}  // namespace earthrise::render

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "gpu/commands.h"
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

media::Image Target::read_picture() const {
  const gpu::Layer layer = images_->picture.layer();
  media::Image image{static_cast<int>(layer.size.width), static_cast<int>(layer.size.height)};
  image.rgba.resize(size_t{4} * image.width * image.height);
  uint8_t* pixel = image.rgba.data();
  for (const auto& [blue, green, red, alpha] : read_back<std::array<uint8_t, 4>>(*device_, layer))
    pixel = std::ranges::copy(std::array<uint8_t, 4>{red, green, blue, 255}, pixel).out;
  return image;
}

media::Radiance Target::read_radiance() const {
  const gpu::Layer layer = images_->picture.layer();
  media::Radiance radiance{static_cast<int>(layer.size.width), static_cast<int>(layer.size.height)};
  for (const auto& exposed : read_back<std::array<float, 4>>(*device_, layer)) {
    for (int i = 0; i < 3; ++i) radiance.rgb.push_back(static_cast<float>(exposed[i] / images_->exposure));
  }
  return radiance;
}

Survey Target::read_survey() const {
  Survey survey;
  for (const auto& [range, label, unshaded, spare] :
       read_back<std::array<uint32_t, 4>>(*device_, images_->survey.layer())) {
    survey.range.push_back(label == 0 ? NAN : std::bit_cast<float>(range));
    survey.labels.push_back(label);
    survey.unshaded.push_back(std::bit_cast<float>(unshaded));
  }
  return survey;
}

}  // namespace earthrise::render

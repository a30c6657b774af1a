#include "gpu/resources.h"

namespace earthrise::gpu {

Buffer::Buffer(const Device& device, size_t size, vk::BufferUsageFlags usage, Memory memory)
    : buffer_(device.get().createBufferUnique({.size = size, .usage = usage})) {
  using Flag = vk::MemoryPropertyFlagBits;
  const vk::MemoryRequirements needs = device.get().getBufferMemoryRequirements(*buffer_);
  memory_ = memory == Memory::device
                ? device.allocate(needs, {}, Flag::eDeviceLocal)
                : device.allocate(needs, Flag::eHostVisible | Flag::eHostCoherent,
                                  memory == Memory::readback ? Flag::eHostCached : vk::MemoryPropertyFlags());
  device.get().bindBufferMemory(*buffer_, *memory_, 0);
  if (memory != Memory::device)
    mapped_ = {static_cast<std::byte*>(device.get().mapMemory(*memory_, 0, size)), size};
}

Image::Image(const Device& device, const ImageSpec& spec)
    : spec_(spec),
      image_(device.get().createImageUnique(
          {.flags = spec.whole == vk::ImageViewType::eCube ? vk::ImageCreateFlagBits::eCubeCompatible
                                                           : vk::ImageCreateFlags(),
           .imageType = spec.depth > 1 ? vk::ImageType::e3D : vk::ImageType::e2D,
           .format = spec.format,
           .extent = {spec.size.width, spec.size.height, spec.depth},
           .mipLevels = spec.mipmaps,
           .arrayLayers = spec.layers,
           .samples = spec.samples,
           .usage = spec.usage})) {
  memory_ = device.allocate(device.get().getImageMemoryRequirements(*image_), {},
                            vk::MemoryPropertyFlagBits::eDeviceLocal);
  device.get().bindImageMemory(*image_, *memory_, 0);
  for (uint32_t layer = 0; layer < spec.layers; ++layer) {
    views_.push_back(device.get().createImageViewUnique(
        {.image = *image_,
         .viewType = spec.depth > 1 ? vk::ImageViewType::e3D : vk::ImageViewType::e2D,
         .format = spec.format,
         .subresourceRange = range_of(layer)}));
  }
  if (spec.whole == vk::ImageViewType::e2D) return;
  vk::ImageSubresourceRange all = range_of(0);
  all.layerCount = spec.layers;
  views_.push_back(device.get().createImageViewUnique(
      {.image = *image_, .viewType = spec.whole, .format = spec.format, .subresourceRange = all}));
}

vk::ImageSubresourceRange Image::range_of(uint32_t layer) const {
  const auto aspect =
      spec_.format == depth_format ? vk::ImageAspectFlagBits::eDepth : vk::ImageAspectFlagBits::eColor;
  return {aspect, 0, spec_.mipmaps, layer, 1};
}

Layer Image::layer(uint32_t index) const {
  return {*image_, *views_[index], spec_.size, range_of(index), spec_.depth};
}

vk::UniqueSampler make_sampler(const Device& device, vk::SamplerAddressMode edges, float anisotropy,
                               std::optional<vk::SamplerAddressMode> v_edges) {
  const bool anisotropic = anisotropy > 1 && device.physical().getFeatures().samplerAnisotropy == VK_TRUE;
  return device.get().createSamplerUnique({.magFilter = vk::Filter::eLinear,
                                           .minFilter = vk::Filter::eLinear,
                                           .mipmapMode = vk::SamplerMipmapMode::eLinear,
                                           .addressModeU = edges,
                                           .addressModeV = v_edges.value_or(edges),
                                           .addressModeW = edges,
                                           .anisotropyEnable = anisotropic ? VK_TRUE : VK_FALSE,
                                           .maxAnisotropy = anisotropic ? anisotropy : 1,
                                           .maxLod = VK_LOD_CLAMP_NONE});
}

vk::UniqueSampler make_flat_sampler(const Device& device, vk::Filter filter, vk::SamplerAddressMode edges) {
  return device.get().createSamplerUnique({.magFilter = filter,
                                           .minFilter = filter,
                                           .addressModeU = edges,
                                           .addressModeV = edges,
                                           .addressModeW = edges});
}

vk::UniqueSampler make_depth_sampler(const Device& device) {
  constexpr auto edges = vk::SamplerAddressMode::eClampToEdge;
  return device.get().createSamplerUnique({.magFilter = vk::Filter::eLinear,
                                           .minFilter = vk::Filter::eLinear,
                                           .addressModeU = edges,
                                           .addressModeV = edges,
                                           .addressModeW = edges,
                                           .compareEnable = VK_TRUE,
                                           .compareOp = vk::CompareOp::eGreaterOrEqual});
}

}  // namespace earthrise::gpu

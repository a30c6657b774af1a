#pragma once

#include <optional>
#include <span>

#include "gpu/device.h"

namespace earthrise::gpu {

enum class Memory { device, upload, readback };

/// A buffer with memory of its own. Devices allow few allocations, so make them large.
class Buffer {
 public:
  Buffer() = default;
  Buffer(const Device& device, size_t size, vk::BufferUsageFlags usage, Memory memory);

  [[nodiscard]] vk::Buffer get() const { return *buffer_; }
  /// Empty for `Memory::device`.
  [[nodiscard]] std::span<std::byte> mapped() const { return mapped_; }

 private:
  vk::UniqueDeviceMemory memory_;
  vk::UniqueBuffer buffer_;
  std::span<std::byte> mapped_;
};

struct ImageSpec {
  vk::Extent2D size;
  vk::Format format;
  vk::ImageUsageFlags usage;
  uint32_t mipmaps = 1;
  uint32_t layers = 1;
  vk::SampleCountFlagBits samples = vk::SampleCountFlagBits::e1;
  /// An array or a cube, for an image that shaders read whole.
  vk::ImageViewType whole = vk::ImageViewType::e2D;
  /// More than 1 for a volume, which has one layer and one mipmap.
  uint32_t depth = 1;
};

/// One layer of an image, with all its mipmaps. It owns nothing.
struct Layer {
  vk::Image image;
  vk::ImageView view;
  vk::Extent2D size;
  vk::ImageSubresourceRange range;
  uint32_t depth = 1;
};

class Image {
 public:
  Image() = default;
  Image(const Device& device, const ImageSpec& spec);

  explicit operator bool() const { return !views_.empty(); }
  [[nodiscard]] const ImageSpec& spec() const { return spec_; }
  [[nodiscard]] Layer layer(uint32_t index = 0) const;
  /// All its layers, as `ImageSpec::whole` asked.
  [[nodiscard]] vk::ImageView whole() const { return *views_.back(); }

 private:
  [[nodiscard]] vk::ImageSubresourceRange range_of(uint32_t layer) const;

  ImageSpec spec_{};
  vk::UniqueDeviceMemory memory_;
  vk::UniqueImage image_;
  std::vector<vk::UniqueImageView> views_;
};

inline constexpr vk::Format depth_format = vk::Format::eD32Sfloat;

/// Trilinear, and anisotropic if `anisotropy` is over 1 and the device can. `v_edges` is for the second
/// coordinate, if that differs.
[[nodiscard]] vk::UniqueSampler make_sampler(const Device& device, vk::SamplerAddressMode edges,
                                             float anisotropy = 1,
                                             std::optional<vk::SamplerAddressMode> v_edges = {});
/// For images without mipmaps, which it reads faster.
[[nodiscard]] vk::UniqueSampler make_flat_sampler(
    const Device& device, vk::Filter filter,
    vk::SamplerAddressMode edges = vk::SamplerAddressMode::eClampToEdge);
/// Gives the share of the four nearest texels that a depth is not behind.
[[nodiscard]] vk::UniqueSampler make_depth_sampler(const Device& device);

}  // namespace earthrise::gpu

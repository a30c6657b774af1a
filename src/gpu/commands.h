#pragma once

#include "gpu/pipeline.h"
#include "gpu/resources.h"

namespace earthrise::gpu {

/// What an image or a buffer is being used for. Each stands for its stages, accesses and layout.
enum class Use {
  nothing,
  copy_from,
  copy_to,
  colour_target,
  depth_target,
  sampled,
  geometry,
  host_read,
  present
};

enum class Contents { keep, discard };

struct Slice {
  vk::Buffer buffer;
  vk::DeviceSize offset = 0;
  vk::DeviceSize size = 0;
};

template <class Item>
[[nodiscard]] std::span<const std::byte> bytes_of(const std::vector<Item>& items) {
  return std::as_bytes(std::span(items));
}

struct Texture {
  vk::ImageView view;
  vk::Sampler sampler;
};

struct Canvas {
  /// For depth alone, only its size is given.
  Layer colour;
  /// Both may be null.
  vk::ImageView depth;
  /// Drawing goes here, and is then resolved into `colour`.
  vk::ImageView multisampled;
  /// Cleared to zero bits if discarded.
  Contents contents = Contents::discard;
  /// The depths outlast the drawing, as they always do when there is no colour.
  bool keeps_depth = false;
};

/// A command buffer being recorded, with what must live until the device has run it.
class Commands {
 public:
  explicit Commands(const Device& device);

  [[nodiscard]] vk::CommandBuffer get() const { return buffer_; }
  const vk::CommandBuffer* operator->() const { return &buffer_; }

  void keep_alive(std::shared_ptr<const void> thing) { alive_.push_back(std::move(thing)); }
  /// A copy of the bytes that the device can read as uniforms, storage, vertices, indices or the source of a
  /// copy.
  [[nodiscard]] Slice stage(std::span<const std::byte> bytes);

  void barrier(const Layer& layer, Use from, Use to, Contents contents = Contents::keep) const;
  /// For all buffers.
  void barrier(Use from, Use to) const;
  /// Fills the layer from texels, mipmap after mipmap, and leaves it ready to be sampled. In a compressed
  /// format, a texel is a block of `block_side` pixels.
  void upload(const Slice& texels, const Layer& layer, size_t texel_bytes = 4, uint32_t block_side = 1) const;
  /// The same for one that is ready to be copied to.
  void refill(const Slice& texels, const Layer& layer, size_t texel_bytes, uint32_t block_side = 1) const;
  /// From one that is ready to be copied from, over the whole of one that is ready to be copied to.
  void blit(const Layer& from, const Layer& to) const;
  /// A new buffer of vertices or indices, ready for use.
  [[nodiscard]] Buffer upload_geometry(std::span<const std::byte> bytes);

  /// Sets the viewport to the whole canvas. End with `endRendering`.
  void begin_drawing(const Canvas& canvas) const;
  void use(const Pipeline& pipeline, vk::CullModeFlags culling);
  /// Lets later draws win the depth test against lower layers in their own plane.
  void lift(int layer) const;
  /// Each leaves the other bindings as they are, until a pipeline with other bindings is used.
  void bind_uniforms(const Slice& uniforms) const;
  void bind_textures(uint32_t first_binding, std::span<const Texture> textures) const;
  void bind_storage(std::span<const Slice> buffers, uint32_t first = 0) const;
  template <class Constants>
  void push(const Constants& constants) const {
    buffer_.pushConstants(layout_, both_stages, 0, sizeof constants, &constants);
  }
  /// From the bound indices. Returns how many triangles that makes.
  size_t draw_triangles(uint32_t first_index, uint32_t indices, uint32_t first_instance = 0,
                        uint32_t instances = 1);

 private:
  friend class Device;
  void begin();
  void hand_over();
  void reset();
  void push_descriptor(const vk::WriteDescriptorSet& write) const;

  const Device& device_;
  PFN_vkCmdPushDescriptorSetKHR push_descriptors_;
  vk::UniqueCommandPool pool_;
  vk::CommandBuffer buffer_;
  vk::PipelineLayout layout_;
  /// Only on a software device.
  vk::UniqueQueryPool stamps_;
  uint32_t stamps_used_ = 0;
  size_t triangles_held_ = 0;
  std::shared_ptr<Buffer> scratch_;
  size_t scratch_used_ = 0;
  std::vector<std::shared_ptr<const void>> alive_;
};

}  // namespace earthrise::gpu

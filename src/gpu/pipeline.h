#pragma once

#include <span>

#include "gpu/device.h"

namespace earthrise::gpu {

/// What a pipeline draws into.
struct Attachments {
  /// Undefined for depth alone.
  vk::Format colour;
  bool depth = true;
  vk::SampleCountFlagBits samples = vk::SampleCountFlagBits::e1;
};

struct VertexAttribute {
  vk::Format format;
  uint32_t offset = 0;
};

struct VertexStream {
  uint32_t stride;
  /// Locations count up through all the streams.
  std::vector<VertexAttribute> attributes;
  bool per_instance = false;
};

/// How a fragment meets what is there.
enum class Blend {
  replace,
  /// By straight alpha.
  over,
  /// Its colour is multiplied by its alpha already.
  over_premultiplied,
  add,
  /// Adds a display's values, by as much as is left below white.
  screen
};

inline constexpr uint32_t first_storage_binding = 20;

/// Triangle lists, counter-clockwise from the front, with reversed depth. The viewport and culling are
/// dynamic. Binding 0 is a uniform buffer if there is one, and the textures follow it. Storage buffers start
/// at `first_storage_binding`.
struct PipelineSpec {
  std::span<const uint32_t> vertex_shader;
  /// May be empty.
  std::span<const uint32_t> fragment_shader;
  Attachments attachments;
  std::vector<VertexStream> streams;
  bool uniforms = true;
  uint32_t textures = 0;
  uint32_t storage_buffers = 0;
  uint32_t push_constant_bytes = 0;
  /// The values of the specialization constants, by their ids.
  std::vector<int32_t> constants;
  bool writes_depth = true;
  Blend blend = Blend::replace;
  /// Draws need `Commands::lift` first.
  bool has_layers = false;
  /// Their bindings follow those of the storage buffers.
  uint32_t late_textures = 0;
  /// The shaders are cut down to what the constants leave, before the driver sees them.
  bool prunes = false;
};

class Pipeline {
 public:
  Pipeline(const Device& device, const PipelineSpec& spec);

  [[nodiscard]] vk::Pipeline get() const { return *pipeline_; }
  [[nodiscard]] vk::PipelineLayout layout() const { return *layout_; }

 private:
  vk::UniqueDescriptorSetLayout bindings_;
  vk::UniquePipelineLayout layout_;
  vk::UniquePipeline pipeline_;
};

inline constexpr vk::ShaderStageFlags both_stages =
    vk::ShaderStageFlagBits::eVertex | vk::ShaderStageFlagBits::eFragment;

}  // namespace earthrise::gpu

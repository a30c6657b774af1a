#include "gpu/pipeline.h"

#include "gpu/branch_guard.h"
#include "gpu/pruning.h"
#include "gpu/resources.h"

namespace earthrise::gpu {
namespace {

template <class Items>
uint32_t count_of(const Items& items) {
  return static_cast<uint32_t>(items.size());
}

vk::UniqueDescriptorSetLayout make_bindings(vk::Device device, const PipelineSpec& spec) {
  std::vector<vk::DescriptorSetLayoutBinding> bindings;
  if (spec.uniforms) bindings.push_back({0, vk::DescriptorType::eUniformBuffer, 1, both_stages});
  for (uint32_t i = 1; i <= spec.textures; ++i) {
    bindings.push_back({i, vk::DescriptorType::eCombinedImageSampler, 1, both_stages});
  }
  for (uint32_t i = 0; i < spec.storage_buffers; ++i) {
    bindings.push_back({first_storage_binding + i, vk::DescriptorType::eStorageBuffer, 1, both_stages});
  }
  for (uint32_t i = 0; i < spec.late_textures; ++i)
    bindings.push_back({first_storage_binding + spec.storage_buffers + i,
                        vk::DescriptorType::eCombinedImageSampler, 1, both_stages});
  return device.createDescriptorSetLayoutUnique(
      {.flags = vk::DescriptorSetLayoutCreateFlagBits::ePushDescriptorKHR,
       .bindingCount = count_of(bindings),
       .pBindings = bindings.data()});
}

vk::PipelineColorBlendAttachmentState blend_state(Blend blend) {
  using Factor = vk::BlendFactor;
  const Factor kept = blend == Blend::add      ? Factor::eOne
                      : blend == Blend::screen ? Factor::eOneMinusSrcColor
                                               : Factor::eOneMinusSrcAlpha;
  return {.blendEnable = blend != Blend::replace ? VK_TRUE : VK_FALSE,
          .srcColorBlendFactor = blend == Blend::over ? Factor::eSrcAlpha : Factor::eOne,
          .dstColorBlendFactor = kept,
          .srcAlphaBlendFactor = Factor::eZero,
          .dstAlphaBlendFactor = Factor::eOne,
          .colorWriteMask = ~vk::ColorComponentFlags()};
}

struct VertexLayout {
  explicit VertexLayout(const std::vector<VertexStream>& streams) {
    for (const VertexStream& stream : streams) {
      for (const auto& [format, offset] : stream.attributes) {
        attributes.push_back({count_of(attributes), count_of(bindings), format, offset});
      }
      bindings.push_back(
          {count_of(bindings), stream.stride,
           stream.per_instance ? vk::VertexInputRate::eInstance : vk::VertexInputRate::eVertex});
    }
  }
  std::vector<vk::VertexInputBindingDescription> bindings;
  std::vector<vk::VertexInputAttributeDescription> attributes;
};

}  // namespace

Pipeline::Pipeline(const Device& device, const PipelineSpec& spec)
    : bindings_(make_bindings(device.get(), spec)) {
  device.count_pipeline();
  const vk::PushConstantRange push{both_stages, 0, spec.push_constant_bytes};
  layout_ = device.get().createPipelineLayoutUnique({.setLayoutCount = 1,
                                                     .pSetLayouts = &*bindings_,
                                                     .pushConstantRangeCount = push.size > 0 ? 1U : 0U,
                                                     .pPushConstantRanges = &push});

  std::vector<vk::SpecializationMapEntry> entries(spec.constants.size());
  for (uint32_t id = 0; id < entries.size(); ++id) entries[id] = vk::SpecializationMapEntry{id, id * 4, 4};
  const vk::SpecializationInfo constants{count_of(entries), entries.data(), entries.size() * 4,
                                         spec.constants.data()};
  const auto module = [&](std::span<const uint32_t> code) {
    if (code.empty()) return vk::UniqueShaderModule();
    std::vector<uint32_t> guarded;
    if (kind_of(device) == DeviceKind::software) code = guarded = with_guarded_branches(code);
    return device.get().createShaderModuleUnique({.codeSize = code.size_bytes(), .pCode = code.data()});
  };
  const std::optional<PrunedShaders> lean =
      spec.prunes ? pruned(spec.vertex_shader, spec.fragment_shader, spec.constants) : std::nullopt;
  const vk::UniqueShaderModule vertex = module(lean ? lean->vertex : spec.vertex_shader);
  const vk::UniqueShaderModule fragment = module(lean ? lean->fragment : spec.fragment_shader);
  const std::array<vk::PipelineShaderStageCreateInfo, 2> stages{{{.stage = vk::ShaderStageFlagBits::eVertex,
                                                                  .module = *vertex,
                                                                  .pName = "main",
                                                                  .pSpecializationInfo = &constants},
                                                                 {.stage = vk::ShaderStageFlagBits::eFragment,
                                                                  .module = *fragment,
                                                                  .pName = "main",
                                                                  .pSpecializationInfo = &constants}}};

  VertexLayout vertices(spec.streams);
  if (lean)
    std::erase_if(vertices.attributes,
                  [&](const auto& it) { return !lean->attributes.contains(it.location); });
  const vk::PipelineVertexInputStateCreateInfo input{
      .vertexBindingDescriptionCount = count_of(vertices.bindings),
      .pVertexBindingDescriptions = vertices.bindings.data(),
      .vertexAttributeDescriptionCount = count_of(vertices.attributes),
      .pVertexAttributeDescriptions = vertices.attributes.data()};
  const vk::PipelineInputAssemblyStateCreateInfo assembly{.topology = vk::PrimitiveTopology::eTriangleList};
  const vk::PipelineViewportStateCreateInfo viewport{.viewportCount = 1, .scissorCount = 1};
  const vk::PipelineRasterizationStateCreateInfo raster{.frontFace = vk::FrontFace::eCounterClockwise,
                                                        .lineWidth = 1};
  const vk::PipelineMultisampleStateCreateInfo samples{.rasterizationSamples = spec.attachments.samples};
  const vk::PipelineDepthStencilStateCreateInfo depth{
      .depthTestEnable = spec.attachments.depth ? VK_TRUE : VK_FALSE,
      .depthWriteEnable = spec.attachments.depth && spec.writes_depth ? VK_TRUE : VK_FALSE,
      .depthCompareOp = vk::CompareOp::eGreaterOrEqual};
  const uint32_t colours = spec.attachments.colour == vk::Format::eUndefined ? 0 : 1;
  const vk::PipelineColorBlendAttachmentState blend = blend_state(spec.blend);
  const vk::PipelineColorBlendStateCreateInfo blending{.attachmentCount = colours, .pAttachments = &blend};
  std::vector states{vk::DynamicState::eViewport, vk::DynamicState::eScissor, vk::DynamicState::eCullMode};
  if (spec.has_layers)
    states.insert(states.end(), {vk::DynamicState::eDepthBiasEnable, vk::DynamicState::eDepthBias});
  const vk::PipelineDynamicStateCreateInfo dynamic{.dynamicStateCount = count_of(states),
                                                   .pDynamicStates = states.data()};
  const vk::PipelineRenderingCreateInfo rendering{
      .colorAttachmentCount = colours,
      .pColorAttachmentFormats = &spec.attachments.colour,
      .depthAttachmentFormat = spec.attachments.depth ? depth_format : vk::Format::eUndefined};
  pipeline_ = device.get()
                  .createGraphicsPipelineUnique(device.pipeline_cache(), {.pNext = &rendering,
                                                                          .stageCount = fragment ? 2U : 1U,
                                                                          .pStages = stages.data(),
                                                                          .pVertexInputState = &input,
                                                                          .pInputAssemblyState = &assembly,
                                                                          .pViewportState = &viewport,
                                                                          .pRasterizationState = &raster,
                                                                          .pMultisampleState = &samples,
                                                                          .pDepthStencilState = &depth,
                                                                          .pColorBlendState = &blending,
                                                                          .pDynamicState = &dynamic,
                                                                          .layout = *layout_})
                  .value;
}

}  // namespace earthrise::gpu

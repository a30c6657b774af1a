#include "gpu/commands.h"

#include <cstring>

namespace earthrise::gpu {
namespace {

constexpr size_t scratch_size = 1 << 20;
constexpr uint32_t most_hand_overs = 256;
constexpr size_t triangles_in_hand_over = 3000;

struct Scope {
  vk::PipelineStageFlags2 stages;
  vk::AccessFlags2 accesses;
  vk::ImageLayout layout = vk::ImageLayout::eUndefined;
};

Scope scope_of(Use use) {
  using Stage = vk::PipelineStageFlagBits2;
  using Access = vk::AccessFlagBits2;
  using Layout = vk::ImageLayout;
  switch (use) {
    case Use::copy_from:
      return {Stage::eTransfer, Access::eTransferRead, Layout::eTransferSrcOptimal};
    case Use::copy_to:
      return {Stage::eTransfer, Access::eTransferWrite, Layout::eTransferDstOptimal};
    case Use::colour_target:
      return {Stage::eColorAttachmentOutput, Access::eColorAttachmentRead | Access::eColorAttachmentWrite,
              Layout::eColorAttachmentOptimal};
    case Use::depth_target:
      return {Stage::eEarlyFragmentTests | Stage::eLateFragmentTests,
              Access::eDepthStencilAttachmentRead | Access::eDepthStencilAttachmentWrite,
              Layout::eDepthAttachmentOptimal};
    case Use::sampled:
      return {Stage::eVertexShader | Stage::eFragmentShader, Access::eShaderRead,
              Layout::eShaderReadOnlyOptimal};
    case Use::geometry:
      return {Stage::eVertexInput, Access::eVertexAttributeRead | Access::eIndexRead};
    case Use::host_read:
      return {Stage::eHost, Access::eHostRead};
    case Use::present:
      return {Stage::eAllCommands, {}, Layout::ePresentSrcKHR};
    case Use::nothing:
      break;
  }
  return {};
}

}  // namespace

Commands::Commands(const Device& device)
    : device_(device),
      push_descriptors_(reinterpret_cast<PFN_vkCmdPushDescriptorSetKHR>(
          device.get().getProcAddr("vkCmdPushDescriptorSetKHR"))),
      pool_(device.get().createCommandPoolUnique(
          {.flags = vk::CommandPoolCreateFlagBits::eTransient, .queueFamilyIndex = device.queue_family()})),
      buffer_(device.get().allocateCommandBuffers({.commandPool = *pool_, .commandBufferCount = 1}).front()) {
  if (kind_of(device) == DeviceKind::software)
    stamps_ = device.get().createQueryPoolUnique(
        {.queryType = vk::QueryType::eTimestamp, .queryCount = most_hand_overs});
}

void Commands::begin() {
  buffer_.begin({.flags = vk::CommandBufferUsageFlagBits::eOneTimeSubmit});
  if (stamps_) buffer_.resetQueryPool(*stamps_, 0, most_hand_overs);
  stamps_used_ = 0;
  triangles_held_ = 0;
}

/// Mesa's software driver works through all of a pass's vertices on one thread, while those that fill pixels
/// stand idle. A timestamp makes it hand them what it has so far.
void Commands::hand_over() {
  buffer_.writeTimestamp(vk::PipelineStageFlagBits::eBottomOfPipe, *stamps_, stamps_used_++);
  triangles_held_ = 0;
}

size_t Commands::draw_triangles(uint32_t first_index, uint32_t indices, uint32_t first_instance,
                                uint32_t instances) {
  const size_t in_each = std::max(indices / 3, 1U);
  for (uint32_t done = 0; done < instances;) {
    const bool can_hand_over = stamps_ && stamps_used_ < most_hand_overs;
    // Each holds a little more than the last, so that the stamps last for millions of triangles.
    const size_t enough = triangles_in_hand_over * (8 + stamps_used_) / 8;
    const size_t wanted = can_hand_over ? (enough - triangles_held_ + in_each - 1) / in_each : instances;
    const auto count = static_cast<uint32_t>(std::min<size_t>(wanted, instances - done));
    buffer_.drawIndexed(indices, count, first_index, 0, first_instance + done);
    done += count;
    triangles_held_ += count * in_each;
    if (can_hand_over && triangles_held_ >= enough) hand_over();
  }
  return size_t{indices} / 3 * instances;
}

void Commands::reset() {
  device_.get().resetCommandPool(*pool_);
  alive_.clear();
  scratch_used_ = 0;
  if (scratch_ && scratch_->mapped().size() > scratch_size) scratch_.reset();
}

Slice Commands::stage(std::span<const std::byte> bytes) {
  constexpr size_t alignment = 256;
  if (!scratch_ || scratch_used_ + bytes.size() > scratch_->mapped().size()) {
    using Usage = vk::BufferUsageFlagBits;
    keep_alive(scratch_);
    scratch_ = std::make_shared<Buffer>(device_, std::max(bytes.size(), scratch_size),
                                        Usage::eUniformBuffer | Usage::eStorageBuffer | Usage::eVertexBuffer |
                                            Usage::eIndexBuffer | Usage::eTransferSrc,
                                        Memory::upload);
    scratch_used_ = 0;
  }
  const Slice slice{scratch_->get(), scratch_used_, bytes.size()};
  std::memcpy(&scratch_->mapped()[scratch_used_], bytes.data(), bytes.size());
  scratch_used_ += (bytes.size() + alignment - 1) / alignment * alignment;
  return slice;
}

void Commands::barrier(const Layer& layer, Use from, Use to, Contents contents) const {
  const Scope before = scope_of(from);
  const Scope after = scope_of(to);
  const vk::ImageMemoryBarrier2 image{
      .srcStageMask = before.stages,
      .srcAccessMask = before.accesses,
      .dstStageMask = after.stages,
      .dstAccessMask = after.accesses,
      .oldLayout = contents == Contents::keep ? before.layout : vk::ImageLayout::eUndefined,
      .newLayout = after.layout,
      .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
      .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
      .image = layer.image,
      .subresourceRange = layer.range};
  buffer_.pipelineBarrier2({.imageMemoryBarrierCount = 1, .pImageMemoryBarriers = &image});
}

void Commands::barrier(Use from, Use to) const {
  const vk::MemoryBarrier2 memory{.srcStageMask = scope_of(from).stages,
                                  .srcAccessMask = scope_of(from).accesses,
                                  .dstStageMask = scope_of(to).stages,
                                  .dstAccessMask = scope_of(to).accesses};
  buffer_.pipelineBarrier2({.memoryBarrierCount = 1, .pMemoryBarriers = &memory});
}

void Commands::blit(const Layer& from, const Layer& to) const {
  const auto whole = [](const Layer& layer) {
    return std::array<vk::Offset3D, 2>{
        {{}, {static_cast<int>(layer.size.width), static_cast<int>(layer.size.height), 1}}};
  };
  const auto colour = [](const Layer& layer) {
    return vk::ImageSubresourceLayers{vk::ImageAspectFlagBits::eColor, layer.range.baseMipLevel, 0, 1};
  };
  buffer_.blitImage(from.image, vk::ImageLayout::eTransferSrcOptimal, to.image,
                    vk::ImageLayout::eTransferDstOptimal,
                    vk::ImageBlit{colour(from), whole(from), colour(to), whole(to)},
                    from.size == to.size ? vk::Filter::eNearest : vk::Filter::eLinear);
}

void Commands::upload(const Slice& texels, const Layer& layer, size_t texel_bytes,
                      uint32_t block_side) const {
  barrier(layer, Use::nothing, Use::copy_to);
  refill(texels, layer, texel_bytes, block_side);
}

void Commands::refill(const Slice& texels, const Layer& layer, size_t texel_bytes,
                      uint32_t block_side) const {
  std::vector<vk::BufferImageCopy> copies;
  vk::DeviceSize offset = texels.offset;
  for (uint32_t mipmap = 0; mipmap < layer.range.levelCount; ++mipmap) {
    const vk::Extent3D size{std::max(layer.size.width >> mipmap, 1U),
                            std::max(layer.size.height >> mipmap, 1U), layer.depth};
    copies.push_back({.bufferOffset = offset,
                      .imageSubresource = {layer.range.aspectMask, mipmap, layer.range.baseArrayLayer, 1},
                      .imageExtent = size});
    offset += texel_bytes * ((size.width + block_side - 1) / block_side) *
              ((size.height + block_side - 1) / block_side);
  }
  buffer_.copyBufferToImage(texels.buffer, layer.image, vk::ImageLayout::eTransferDstOptimal, copies);
  barrier(layer, Use::copy_to, Use::sampled);
}

Buffer Commands::upload_geometry(std::span<const std::byte> bytes) {
  using Usage = vk::BufferUsageFlagBits;
  Buffer geometry(device_, bytes.size(), Usage::eVertexBuffer | Usage::eIndexBuffer | Usage::eTransferDst,
                  Memory::device);
  const Slice staged = stage(bytes);
  buffer_.copyBuffer(staged.buffer, geometry.get(), vk::BufferCopy{staged.offset, 0, staged.size});
  barrier(Use::copy_to, Use::geometry);
  return geometry;
}

void Commands::begin_drawing(const Canvas& canvas) const {
  const bool resolves = static_cast<bool>(canvas.multisampled);
  const vk::RenderingAttachmentInfo colour{
      .imageView = resolves ? canvas.multisampled : canvas.colour.view,
      .imageLayout = vk::ImageLayout::eColorAttachmentOptimal,
      .resolveMode = resolves ? vk::ResolveModeFlagBits::eAverage : vk::ResolveModeFlagBits::eNone,
      .resolveImageView = resolves ? canvas.colour.view : vk::ImageView(),
      .resolveImageLayout = vk::ImageLayout::eColorAttachmentOptimal,
      .loadOp =
          canvas.contents == Contents::keep ? vk::AttachmentLoadOp::eLoad : vk::AttachmentLoadOp::eClear,
      .storeOp = resolves ? vk::AttachmentStoreOp::eDontCare : vk::AttachmentStoreOp::eStore};
  const vk::RenderingAttachmentInfo depth{.imageView = canvas.depth,
                                          .imageLayout = vk::ImageLayout::eDepthAttachmentOptimal,
                                          .loadOp = vk::AttachmentLoadOp::eClear,
                                          .storeOp = canvas.colour.view && !canvas.keeps_depth
                                                         ? vk::AttachmentStoreOp::eDontCare
                                                         : vk::AttachmentStoreOp::eStore};
  const vk::Rect2D area{{0, 0}, canvas.colour.size};
  buffer_.beginRendering({.renderArea = area,
                          .layerCount = 1,
                          .colorAttachmentCount = canvas.colour.view ? 1U : 0U,
                          .pColorAttachments = &colour,
                          .pDepthAttachment = canvas.depth ? &depth : nullptr});
  buffer_.setViewport(0, vk::Viewport{0, 0, static_cast<float>(area.extent.width),
                                      static_cast<float>(area.extent.height), 0, 1});
  buffer_.setScissor(0, area);
}

void Commands::use(const Pipeline& pipeline, vk::CullModeFlags culling) {
  buffer_.bindPipeline(vk::PipelineBindPoint::eGraphics, pipeline.get());
  buffer_.setCullMode(culling);
  layout_ = pipeline.layout();
}

void Commands::lift(int layer) const {
  // Each layer comes nearer by some 1/20,000 of its distance, and by the depth of a fifth of a pixel.
  buffer_.setDepthBiasEnable(layer != 0 ? VK_TRUE : VK_FALSE);
  buffer_.setDepthBias(600.0F * static_cast<float>(layer), 0, 0.2F * static_cast<float>(layer));
}

void Commands::push_descriptor(const vk::WriteDescriptorSet& write) const {
  push_descriptors_(buffer_, VK_PIPELINE_BIND_POINT_GRAPHICS, layout_, 0, 1,
                    reinterpret_cast<const VkWriteDescriptorSet*>(&write));
}

void Commands::bind_uniforms(const Slice& uniforms) const {
  const vk::DescriptorBufferInfo buffer{uniforms.buffer, uniforms.offset, uniforms.size};
  push_descriptor(
      {.descriptorCount = 1, .descriptorType = vk::DescriptorType::eUniformBuffer, .pBufferInfo = &buffer});
}

void Commands::bind_textures(uint32_t first_binding, std::span<const Texture> textures) const {
  for (uint32_t i = 0; i < textures.size(); ++i) {
    const vk::DescriptorImageInfo image{textures[i].sampler, textures[i].view,
                                        vk::ImageLayout::eShaderReadOnlyOptimal};
    push_descriptor({.dstBinding = first_binding + i,
                     .descriptorCount = 1,
                     .descriptorType = vk::DescriptorType::eCombinedImageSampler,
                     .pImageInfo = &image});
  }
}

void Commands::bind_storage(std::span<const Slice> buffers, uint32_t first) const {
  for (uint32_t i = 0; i < buffers.size(); ++i) {
    const vk::DescriptorBufferInfo buffer{buffers[i].buffer, buffers[i].offset, buffers[i].size};
    push_descriptor({.dstBinding = first_storage_binding + first + i,
                     .descriptorCount = 1,
                     .descriptorType = vk::DescriptorType::eStorageBuffer,
                     .pBufferInfo = &buffer});
  }
}

}  // namespace earthrise::gpu

#include "render/shadows/clearance_store.h"

#include "terrain/shadows/bounce.h"

namespace earthrise::render {
namespace {

constexpr uint32_t maps_per_page = 64;

gpu::ImageSpec clearance_images(glm::uvec2 size, uint32_t channels, uint32_t mipmaps, uint32_t layers) {
  return {{size.x, size.y},
          channels == 1 ? vk::Format::eR16Unorm : vk::Format::eR16G16B16A16Unorm,
          vk::ImageUsageFlagBits::eSampled | vk::ImageUsageFlagBits::eTransferDst,
          mipmaps,
          layers};
}

gpu::Image one_texel(const gpu::Device& device, gpu::Commands& setup, uint16_t first) {
  gpu::Image image(device, clearance_images({1, 1}, 4, 1, 1));
  setup.upload(setup.stage(gpu::bytes_of(std::vector<uint16_t>{first, 0, 0, 0})), image.layer(),
               4 * sizeof first);
  return image;
}

}  // namespace

ClearanceStore::ClearanceStore(const gpu::Device& device, gpu::Commands& setup, int side, uint32_t channels)
    : channels_(channels),
      level_(one_texel(device, setup, 0x8000)),
      no_bounce_(one_texel(device, setup, 0)),
      slots_(maps_per_page,
             [&device, side, channels] {
               return gpu::Image(
                   device, clearance_images(glm::uvec2(side), channels,
                                            terrain::ClearanceMap{.side = side}.mipmaps(), maps_per_page));
             }),
      bounce_slots_(maps_per_page,
                    [&device, square = terrain::bounce_span_for(side) + 2 * terrain::bounce_gutter] {
                      return gpu::Image(device, clearance_images({3 * square, square}, 4, 2, maps_per_page));
                    }) {}

ClearanceStore::Slot ClearanceStore::store(SlotPool<gpu::Image>& pool, const std::vector<uint16_t>& numbers,
                                           uint32_t channels) {
  if (numbers.empty()) return nullptr;
  Pending pending{pool.take(), numbers, channels};
  const std::scoped_lock lock(mutex_);
  return pending_.emplace_back(std::move(pending)).slot;
}

std::shared_ptr<const StoredClearance> ClearanceStore::prepare(const terrain::ClearanceMap& map) {
  auto stored = std::make_shared<StoredClearance>();
  stored->texels = store(slots_, map.texels, channels_);
  stored->bounce = store(bounce_slots_, map.bounce, 4);
  stored->numbers = map.texels.size() + map.bounce.size();
  return stored;
}

void ClearanceStore::upload(gpu::Commands& commands) {
  std::vector<Pending> batch;
  {
    const std::scoped_lock lock(mutex_);
    batch.swap(pending_);
  }
  for (const auto& [slot, numbers, channels] : batch) {
    commands.upload(commands.stage(gpu::bytes_of(numbers)), slot->page->layer(slot->index),
                    channels * sizeof(uint16_t));
    commands.keep_alive(slot);
  }
}

}  // namespace earthrise::render

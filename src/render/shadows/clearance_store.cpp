#include "render/shadows/clearance_store.h"

namespace earthrise::render {
namespace {

constexpr uint32_t maps_per_page = 64;

gpu::ImageSpec clearance_images(uint32_t side, uint32_t mipmaps, uint32_t layers) {
  return {{side, side},
          vk::Format::eR16Unorm,
          vk::ImageUsageFlagBits::eSampled | vk::ImageUsageFlagBits::eTransferDst,
          mipmaps,
          layers};
}

}  // namespace

ClearanceStore::ClearanceStore(const gpu::Device& device, gpu::Commands& setup, int side)
    : level_(device, clearance_images(1, 1, 1)), slots_(maps_per_page, [&device, side] {
        return gpu::Image(
            device, clearance_images(side, terrain::ClearanceMap{.side = side}.mipmaps(), maps_per_page));
      }) {
  setup.upload(setup.stage(gpu::bytes_of(std::vector<uint16_t>{0x8000})), level_.layer(), sizeof(uint16_t));
}

std::shared_ptr<const StoredClearance> ClearanceStore::prepare(const terrain::ClearanceMap& map) {
  auto stored = std::make_shared<StoredClearance>();
  stored->slot = slots_.take();
  stored->texel_count = map.texels.size();
  Pending pending{stored, map.texels};
  const std::scoped_lock lock(mutex_);
  pending_.push_back(std::move(pending));
  return stored;
}

void ClearanceStore::upload(gpu::Commands& commands) {
  std::vector<Pending> batch;
  {
    const std::scoped_lock lock(mutex_);
    batch.swap(pending_);
  }
  for (const auto& [map, texels] : batch) {
    commands.upload(commands.stage(gpu::bytes_of(texels)), map->layer(), sizeof(uint16_t));
    commands.keep_alive(map);
  }
}

}  // namespace earthrise::render

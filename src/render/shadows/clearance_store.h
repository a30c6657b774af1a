#pragma once

#include "gpu/commands.h"
#include "render/terrain/slot_pool.h"
#include "terrain/shadows/shadow_pager.h"

namespace earthrise::render {

/// A clearance map's place on the device.
struct StoredClearance : terrain::TilePayload {
  std::shared_ptr<const SlotPool<gpu::Image>::Slot> slot;
  size_t texel_count = 0;

  [[nodiscard]] size_t bytes() const override { return texel_count * sizeof(uint16_t); }
  [[nodiscard]] gpu::Layer layer() const { return slot->page->layer(slot->index); }
};

/// Takes clearance maps of one size to the device.
class ClearanceStore {
 public:
  ClearanceStore(const gpu::Device& device, gpu::Commands& setup, int side);

  /// For workers.
  [[nodiscard]] std::shared_ptr<const StoredClearance> prepare(const terrain::ClearanceMap& map);
  /// Records the transfers of all that is prepared so far.
  void upload(gpu::Commands& commands);
  /// A map that is 0 all over.
  [[nodiscard]] vk::ImageView level() const { return level_.layer().view; }

 private:
  struct Pending {
    std::shared_ptr<const StoredClearance> map;
    std::vector<uint16_t> texels;
  };

  gpu::Image level_;
  SlotPool<gpu::Image> slots_;
  std::mutex mutex_;
  std::vector<Pending> pending_;
};

}  // namespace earthrise::render

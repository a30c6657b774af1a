#pragma once

#include "gpu/commands.h"
#include "render/terrain/slot_pool.h"
#include "terrain/shadows/shadow_pager.h"

namespace earthrise::render {

/// A clearance map's place on the device.
struct StoredClearance : terrain::TilePayload {
  /// Either may be null.
  std::shared_ptr<const SlotPool<gpu::Image>::Slot> texels;
  std::shared_ptr<const SlotPool<gpu::Image>::Slot> bounce;
  size_t numbers = 0;

  [[nodiscard]] size_t bytes() const override { return numbers * sizeof(uint16_t); }
};

/// Takes clearance maps of one size to the device.
class ClearanceStore {
 public:
  /// Their texels have 1 or 4 `channels`.
  ClearanceStore(const gpu::Device& device, gpu::Commands& setup, int side, uint32_t channels);

  /// For workers.
  [[nodiscard]] std::shared_ptr<const StoredClearance> prepare(const terrain::ClearanceMap& map);
  /// Records the transfers of all that is prepared so far.
  void upload(gpu::Commands& commands);
  /// A map with a clearance of 0 all over, and one of bounce that changes nothing.
  [[nodiscard]] vk::ImageView level() const { return level_.layer().view; }
  [[nodiscard]] vk::ImageView no_bounce() const { return no_bounce_.layer().view; }

 private:
  using Slot = std::shared_ptr<const SlotPool<gpu::Image>::Slot>;
  struct Pending {
    Slot slot;
    std::vector<uint16_t> numbers;
    uint32_t channels;
  };
  [[nodiscard]] Slot store(SlotPool<gpu::Image>& pool, const std::vector<uint16_t>& numbers,
                           uint32_t channels);

  uint32_t channels_;
  gpu::Image level_;
  gpu::Image no_bounce_;
  SlotPool<gpu::Image> slots_;
  SlotPool<gpu::Image> bounce_slots_;
  std::mutex mutex_;
  std::vector<Pending> pending_;
};

}  // namespace earthrise::render

#pragma once

#include <condition_variable>

#include "gpu/commands.h"
#include "render/terrain/slot_pool.h"
#include "terrain/tiles/tile_workers.h"

namespace earthrise::render {

struct TexturePage {
  gpu::Image colour;
  gpu::Image surface;
};

/// A tile's place on the device.
struct StoredTile : terrain::TilePayload {
  std::shared_ptr<const SlotPool<gpu::Buffer>::Slot> mesh;
  /// Null if it has none.
  std::shared_ptr<const SlotPool<TexturePage>::Slot> textures;

  /// Some texel has a share of water.
  bool shows_water = false;

  /// These stay on the CPU.
  std::vector<terrain::TileRock> rocks;
  std::vector<terrain::TileTree> trees;

  [[nodiscard]] size_t bytes() const override;
  [[nodiscard]] vk::DeviceSize mesh_offset() const;
};

[[nodiscard]] inline const StoredTile& stored(const terrain::ReadyTile& tile) {
  return static_cast<const StoredTile&>(*tile.payload);
}

/// Takes tiles to the device. Workers copy them into staging memory, so the frame thread only records the
/// transfers; the few slots of that memory are the budget for one frame's uploads.
class TileStore {
 public:
  explicit TileStore(const gpu::Device& device);

  /// For workers. Waits for a free staging slot; null if stopped.
  [[nodiscard]] std::shared_ptr<const StoredTile> prepare(const terrain::Tile& tile,
                                                          const std::stop_token& stop);
  /// Records the transfers of all that is prepared so far.
  void upload(gpu::Commands& commands);

 private:
  struct Pending {
    std::shared_ptr<const StoredTile> tile;
    /// Its offset in the staging buffer. The slot is free again once this is dropped.
    std::shared_ptr<const size_t> staged;
  };
  [[nodiscard]] std::shared_ptr<const size_t> take_staging(const std::stop_token& stop);

  std::vector<glm::u8vec4> order_;
  SlotPool<gpu::Buffer> meshes_;
  SlotPool<TexturePage> textures_;
  gpu::Buffer staging_;
  std::mutex mutex_;
  std::condition_variable_any staging_freed_;
  std::vector<size_t> free_staging_;
  std::vector<Pending> pending_;
};

}  // namespace earthrise::render

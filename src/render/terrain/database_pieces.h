#pragma once

#include "render/in_view.h"
#include "world/database/pager.h"

namespace earthrise::render {

class ModelStore;
struct ViewRequest;

/// Adds the pieces of a world's databases, and its fixtures, to its entities, for one frame at a time. It
/// never waits.
class DatabasePieces {
 public:
  /// A `live` one reads ahead.
  DatabasePieces(const ModelStore& models, size_t memory_budget, bool live, Log& log);

  /// Returns a snapshot with all the models that any view needs, now or soon. It and `snapshot` must last for
  /// the frame.
  const world::Snapshot& begin_frame(const world::Snapshot& snapshot, std::span<const ViewRequest> views);
  /// What the frame's nth view draws.
  [[nodiscard]] const world::Snapshot& world_of(size_t view) const;
  /// Mends the terrain's shadow on pieces too wide for their middles to speak for them.
  void shade(InView& in_view, const Outlook& outlook, size_t view, TerrainShadows& shadows) const;

  /// Pieces that are wanted, and not yet read or uploaded.
  [[nodiscard]] int missing() const { return pager_.missing() + offered_; }
  void wait(std::chrono::milliseconds timeout) const { pager_.wait(timeout); }

 private:
  int offered_ = 0;
  world::database::Pager pager_;
  bool live_;
  const world::Snapshot* given_ = nullptr;
  /// None without databases or fixtures.
  std::vector<world::Snapshot> worlds_;
  /// Of more than one view.
  world::Snapshot together_;
};

}  // namespace earthrise::render

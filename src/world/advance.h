#pragma once

#include "world/snapshot.h"

namespace earthrise::world {

class Footings;

struct Advance {
  Smoothing smoothing = Smoothing::as_sent;
  /// Null: clamped entities stand exactly on the ground, which may be read from disk for them.
  Footings* footings = nullptr;
};

/// The world with all that moves by itself where it is at `time`: entities on their courses, clamped ones,
/// children and spacecraft. The same object if it has none of those.
[[nodiscard]] std::shared_ptr<const Snapshot> advanced_to(std::shared_ptr<const Snapshot> world, RunTime time,
                                                          Log& log, const Advance& how = {});

/// Does that for one entity, but for a child only moves its mount.
void advance(Entity& entity, const Snapshot& world, RunTime time, const Advance& how);

}  // namespace earthrise::world

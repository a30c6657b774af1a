#pragma once

#include "world/snapshot.h"

namespace earthrise::runtime {

/// A copy of the world, with a lamp on the forehead of one viewer. It is for drawing only.
[[nodiscard]] std::shared_ptr<const world::Snapshot> with_headlamp(const world::Snapshot& world,
                                                                   const Pose& eye);

}  // namespace earthrise::runtime

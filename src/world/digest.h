#pragma once

#include "world/snapshot.h"

namespace earthrise::world {

/// A hash of what a frame shows: the run time, the weather, the lights, and every entity's pose and state.
/// Numbers are rounded, to a millimetre and a millionth, so that processors which round differently agree. It
/// leaves out what follows from models, which may still be loading.
[[nodiscard]] uint64_t digest_of(const Snapshot& world, RunTime time);

}  // namespace earthrise::world

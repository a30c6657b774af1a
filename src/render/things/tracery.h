#pragma once

#include "optics/view.h"
#include "world/snapshot.h"

namespace earthrise::render {

/// Traces, and the darts in flows, as unlabelled entities with fleeting models. They depend on where the eye
/// is, and not on where it looks.
[[nodiscard]] std::vector<world::Entity> tracery_of(const world::Snapshot& world, const optics::View& view,
                                                    RunTime now);

}  // namespace earthrise::render

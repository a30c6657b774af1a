#pragma once

#include <atomic>

#include "render/renderer.h"

namespace earthrise::runtime {

/// For each pixel of a survey, the share of the Sun's disc that the terrain, the entities and the companion
/// body leave in sight; NaN for sky. The terrain is traced at full resolution, whatever was drawn. Empty if
/// `stop` is set.
[[nodiscard]] std::vector<float> sunlight_of(const render::Survey& survey, const optics::View& view,
                                             const world::Snapshot& snapshot, Utc utc,
                                             const std::atomic<bool>& stop);

}  // namespace earthrise::runtime

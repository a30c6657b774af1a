#pragma once

#include "render/shading/outlook.h"

// The light in a world with no planet.
namespace earthrise::render {

/// Metres in front of the eye at which drawing begins. Things may be tiny.
inline constexpr double studio_near_plane = 1e-4;

/// It depends on neither the hour nor the eye. The key light takes the Sun's place.
[[nodiscard]] Outlook studio_outlook(const world::Snapshot& world, const sky::Heavens& heavens,
                                     const sky::Atmosphere& atmosphere, const optics::View& view,
                                     RunTime now);

/// Columns: the local frame's x axis, the level axis to its left, and up; along the planet's axes.
[[nodiscard]] glm::dmat3 level_axes(const world::LocalFrame& frame);

}  // namespace earthrise::render

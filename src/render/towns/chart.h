#pragma once

#include <glm/glm.hpp>

#include "geo/body.h"

// Towns are laid out on Mercator's *chart* of air space, which keeps right angles and has no seam. Its unit
// is the *cell*, and it counts east from Greenwich and north from the equator. chart.glsl is the twin.
namespace earthrise::render {

inline constexpr int chart_cells_around = 3072;

/// Split so that floats hold it to the millimetre.
struct ChartPlace {
  /// Both are even.
  glm::ivec2 cell;
  glm::vec2 beyond;
};

/// Of a position in the planet frame.
[[nodiscard]] ChartPlace chart_place_of(const Body& body, const glm::dvec3& position);

}  // namespace earthrise::render

#pragma once

#include "render/shadows/shadow_windows.h"

namespace earthrise::render {

/// An entity that casts a shadow, and a box that holds it, as offsets along the light's axes.
struct BoxedCaster {
  const world::Entity* entity;
  glm::dvec3 low;
  glm::dvec3 high;
  /// Metres from the eye to its far side.
  double distance;
  /// Windows are fitted to those that lead. The others only cast shadows through them.
  bool leads;
};

struct Fitting {
  /// Columns: the map's x and y, and the way to the light.
  glm::dmat3 axes;
  /// The offset along those of a fixed point, on which texels keep their places.
  glm::dvec2 anchor;
  double pixel_angle;
  int side;
  int most_windows;
};

/// Shared windows, from the smallest. The last holds all the casters that lead, and the others those that are
/// nearest, if they need finer texels.
[[nodiscard]] std::vector<ShadowWindow> fitted_windows(std::span<const BoxedCaster> casters,
                                                       const Fitting& fitting);

}  // namespace earthrise::render

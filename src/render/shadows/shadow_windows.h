#pragma once

#include <span>

#include "render/quality.h"
#include "render/shading/outlook.h"

namespace earthrise::render {

class Figures;

inline constexpr size_t most_shadow_windows = 16;
inline constexpr int shared_shadow_windows = 3;

/// The key light's view of some entities, through which they cast shadows.
/// An entity's *own* window moves with it, so its shadow keeps still. All other entities are in *shared*
/// windows, which nest around the eye, or are *fitted* to shapes.
struct ShadowWindow {
  std::vector<const world::Entity*> casters;
  /// To 0..1 across the map, and to a depth that is 1 nearest the light.
  glm::dmat4 map_from_offset;
  /// Metres across a texel.
  double texel;
  /// The penumbra's half width in the map, for each unit of depth behind its middle; 0 in a shared window.
  double spread;
  /// The depth, below 0, beyond which its shadows have faded away.
  double reach;
  /// The share of a shared window's map, around its edge, over which it gives way to the next.
  double edge = 0.1;
};

/// Texels across a map, and how many there may be.
struct ShadowRoom {
  int side;
  int windows;
};

/// A studio has no terrain to draw, so it can afford larger maps.
[[nodiscard]] ShadowRoom shadow_room(const Quality& quality, bool in_studio);

/// `middle` is an offset, and `halves` are metres, both along the light's axes.
[[nodiscard]] glm::dmat4 map_of_box(const glm::dmat3& axes, const glm::dvec3& middle,
                                    const glm::dvec3& halves);

/// Own windows first, then shared ones from the smallest. Entities that are hidden from the eye are among the
/// casters.
[[nodiscard]] std::vector<ShadowWindow> choose_shadow_windows(const Outlook& outlook, const Quality& quality,
                                                              Figures& figures);

/// A bit for each window that may shade a box, given by the offset of its middle and by its three half sides.
[[nodiscard]] uint32_t windows_over(std::span<const ShadowWindow> windows, const glm::dvec3& middle,
                                    const glm::dmat3& halves);

}  // namespace earthrise::render

#pragma once

#include <stop_token>

#include "bounce/facet_tree.h"
#include "bounce/lamp.h"

namespace earthrise::bounce {

struct Lighting {
  std::vector<Lamp> lamps{};
  /// Towards a distant light; 0 for none.
  glm::vec3 to_key{0};
  /// A ray that meets the back of a one-sided facet is taken to have started inside a solid, and is left out.
  /// Otherwise it sees the sky, as an eye there would, and glow is ignored.
  bool is_baking = false;
  /// From each side of a facet.
  uint32_t rays = 64;
};

/// On one side of a facet, after any number of bounces.
struct SideLight {
  /// Lux from glowing facets and from all that bounces of the lamps; and the share of an even sky.
  glm::vec4 lamps_and_openness{0, 0, 0, 1};
  /// What bounces of each lux of the distant light.
  glm::vec3 key{0};
  /// Lux straight from the lamps, with shadows and without.
  glm::vec2 direct{0};
  /// Its area, times how sure it is not to lie inside a solid. 0 for the back of a one-sided facet.
  float weight = 0;
};

/// The front of each facet, and then its back. It uses all cores, and gives the same on any number. Empty if
/// a stop is requested.
[[nodiscard]] std::vector<SideLight> solve_light(const query::Device& device, std::span<const Facet> facets,
                                                 const Lighting& lighting, const std::stop_token& stop = {});

}  // namespace earthrise::bounce

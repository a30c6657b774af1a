#pragma once

#include "bounce/radiosity.h"

namespace earthrise::bounce {

/// On one side of a vertex. By default, nothing is changed.
struct VertexLight {
  /// As a SideLight has them.
  glm::vec4 lamps_and_openness{0, 0, 0, 1};
  glm::vec3 key{0};
  /// Of the light that the baked lamps would give with no shadows.
  float lamp_share = 1;
};

[[nodiscard]] glm::uvec4 packed(const VertexLight& light);
[[nodiscard]] VertexLight unpacked(const glm::uvec4& bits);

/// Facets, and the vertices that they share.
struct Fabric {
  std::vector<Facet> facets;
  /// Vertices that lie and face alike are one *knot*, whatever their meshes and textures. These are the knots
  /// of the facets' corners.
  std::vector<glm::uvec3> corners;
  uint32_t knots = 0;
};

/// For each knot, the mean of the facets around it, which is then blurred so many times to hide the rays'
/// noise.
[[nodiscard]] std::vector<model::BakedLight> light_at_knots(const Fabric& fabric,
                                                            std::span<const SideLight> sides, int blurs);

}  // namespace earthrise::bounce

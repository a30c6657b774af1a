#pragma once

#include <glm/glm.hpp>
#include <vector>

namespace earthrise::bounce {

/// The illuminance on a surface with normal n, for each lux square to the light, is dot(vec4(n, 1) * probe,
/// n). That is the same as spherical harmonics of order 2 (Ramamoorthi and Hanrahan 2001).
using Probe = glm::mat3x4;

/// Probes in a level box around an entity; render/models/baked.glsl reads them.
struct GroundLight {
  static constexpr glm::ivec3 side{5, 5, 3};

  /// Its rows. It takes metres from the entity's origin to 0 at the first probe, and 1 at the next.
  glm::mat3x4 grid_from_offset{0};
  /// x runs fastest, and z, which is up, slowest.
  std::vector<Probe> probes;
};

}  // namespace earthrise::bounce

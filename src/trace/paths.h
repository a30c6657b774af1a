#pragma once

#include "trace/sampler.h"
#include "trace/scene.h"

namespace earthrise::trace {

/// What one path finds of the candela per square metre that the eye sees in a direction.
[[nodiscard]] glm::vec3 follow_path(const Scene& scene, const Lighting& lighting, const glm::vec3& direction,
                                    Sampler& sampler);

/// Towards a point of a disc, from two numbers in 0..1.
[[nodiscard]] glm::vec3 way_to(const Disc& disc, glm::vec2 place);

}  // namespace earthrise::trace

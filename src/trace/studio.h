#pragma once

#include "trace/subject.h"

// What surrounds things in a world with no planet, besides the key light.
namespace earthrise::trace {

/// It lights matte surfaces as `diffuse_studio` of render/studio/studio_light.glsl does.
[[nodiscard]] Surroundings studio_around(const Disc& key, const glm::vec3& up);

/// The twin of `usual_backdrop` in render/studio/backdrop.frag. `ambient` is in lux.
[[nodiscard]] Surroundings studio_backdrop(const Disc& key, const glm::vec3& up, const glm::vec3& ambient);

}  // namespace earthrise::trace

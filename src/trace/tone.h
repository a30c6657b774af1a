#pragma once

#include "media/image.h"
#include "trace/subject.h"

// Between radiance and the display's values. render/shading/tone.glsl is the twin, and explains the curves.
namespace earthrise::trace {

[[nodiscard]] media::Image develop(const media::Radiance& radiance, const Tone& tone);

/// The candela per square metre that the display shows as a linear colour.
[[nodiscard]] glm::vec3 radiance_shown_as(const glm::vec3& paint, const Tone& tone);

}  // namespace earthrise::trace

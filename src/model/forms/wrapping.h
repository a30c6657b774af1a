#pragma once

#include "model/forms/design.h"
#include "model/model.h"

namespace earthrise::model {

/// A design's model, with coordinates for a texture: once over a surface and over each side of a box, and
/// once round what is round. Pictures stand upright along `up`, which is one of its axes.
[[nodiscard]] std::shared_ptr<const Model> wrapped(const Model& plain, const Design& design,
                                                   const glm::dvec3& up);

}  // namespace earthrise::model

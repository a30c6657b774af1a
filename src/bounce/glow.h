#pragma once

#include "bounce/patches.h"
#include "model/model.h"

namespace earthrise::bounce {

struct GlowPatch {
  /// In the model's frame, at rest.
  Patch patch;
  /// That carries and hides it, or -1.
  int node = -1;
  /// Metres beyond which it is not worth its cost.
  float reach = 0;
};

/// Up to `most` patches that shine as the glowing surfaces of a model's finest level do, brightest first.
[[nodiscard]] std::vector<GlowPatch> glow_of(const model::Model& model, size_t most);

}  // namespace earthrise::bounce

#pragma once

#include "gpu/resources.h"
#include "render/target.h"

namespace earthrise::render {

/// Between frames, `picture` and `survey` are ready to be copied from.
struct Target::Images {
  gpu::Image picture;
  gpu::Image depth;
  /// Each of these is absent unless needed.
  gpu::Image multisampled;
  gpu::Image survey;
  gpu::Image survey_depth;
};

}  // namespace earthrise::render

#pragma once

#include "gpu/resources.h"
#include "render/target.h"

namespace earthrise::render {

/// Between frames, `picture` and `survey` are ready to be copied from.
struct Target::Images {
  /// On the film for radiance, it holds that, multiplied by `exposure`.
  gpu::Image picture;
  double exposure = 1;
  gpu::Image depth;
  /// Each of these is absent unless needed.
  gpu::Image film;
  gpu::Image excess;
  gpu::Image glare;
  gpu::Image survey;
  gpu::Image survey_depth;
  std::shared_ptr<gpu::Image> veil;
};

}  // namespace earthrise::render

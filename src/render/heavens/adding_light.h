#pragma once

#include "render/stage.h"

namespace earthrise::render {

/// For shaders that write what `added` in beyond.glsl gives them.
[[nodiscard]] inline gpu::PipelineSpec adding_light(const Stage& stage, gpu::PipelineSpec spec) {
  spec.writes_depth = false;
  spec.blend = stage.is_linear() ? gpu::Blend::add : gpu::Blend::screen;
  return spec;
}

}  // namespace earthrise::render

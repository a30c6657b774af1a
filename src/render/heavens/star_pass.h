#pragma once

#include "render/scene_pipeline.h"
#include "sky/stars.h"

namespace earthrise::render {

/// Adds to the sky those stars that the exposure can show, and all of them to a film of radiance.
class StarPass {
 public:
  StarPass(const Stage& stage, Log& log);

  void draw(const PassContext& context);

 private:
  bool is_picture_;
  std::vector<sky::Star> stars_;
  ScenePipeline pipeline_;
};

}  // namespace earthrise::render

#pragma once

#include "render/in_view.h"
#include "render/scene_pipeline.h"

namespace earthrise::render {

/// In a world with no planet, draws the backdrop and the floor wherever nothing else has been drawn. Of the
/// floor, only the grid's lines pass in front of things.
class BackdropPass {
 public:
  explicit BackdropPass(const Stage& stage);

  void draw(const PassContext& context, std::span<const EntityInView> entities);

 private:
  ScenePipeline lines_;
  ScenePipeline whole_;
};

}  // namespace earthrise::render

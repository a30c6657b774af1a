#pragma once

#include <map>
#include <utility>

#include "render/pass.h"
#include "render/stage.h"

namespace earthrise::render {

/// The id of the first of the specialization constants that a pass gives itself.
inline constexpr size_t first_own_constant = 16;

/// A pipeline of a pass that draws the scene. All have the same bindings, and the constants of features.glsl.
/// Software drivers run both sides of every branch, so for them it makes a variant for each set of features,
/// when first used, and keeps those used last. Other devices get one variant with every feature, at once.
class ScenePipeline {
 public:
  /// `spec` gives the shaders, the streams, the blending and any constants of its own. `known` are the
  /// features that its shaders ask about.
  ScenePipeline(const Stage& stage, gpu::PipelineSpec spec, Features known = 0,
                Output output = Output::picture);

  /// With the view's features and `more`. Binds what all passes share, and leaves the pass's own textures as
  /// they are.
  void use(const PassContext& context, vk::CullModeFlags culling, Features more = 0);

  /// For a pass that binds all that it needs by itself.
  const gpu::Pipeline& variant(gpu::Commands& commands, Features wanted);

 private:
  struct Variant {
    std::shared_ptr<const gpu::Pipeline> pipeline;
    gpu::Ticket last_used = 0;
  };
  Variant& find_or_make(Features features);
  bool drop_stalest();

  const Stage& stage_;
  gpu::PipelineSpec spec_;
  Features known_;
  std::map<Features, Variant> variants_;
};

}  // namespace earthrise::render

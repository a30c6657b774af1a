#pragma once

#include <map>

#include "gpu/commands.h"
#include "optics/warp.h"
#include "render/renderer.h"
#include "render/stage.h"

namespace earthrise::render {

/// Lets the passes, which draw only pinhole views, serve views with distortion.
class Lenses {
 public:
  /// Unless `live`, each pixel is made from two by two or more.
  Lenses(std::shared_ptr<gpu::Device> device, const Stage& stage, bool live);

  /// What the passes are to draw: each distorted view becomes its pinhole view, with a target of its own.
  [[nodiscard]] std::vector<ViewRequest> straighten(std::span<const ViewRequest> wanted);
  /// Fills the target of the nth of those wanted, once its pinhole view is drawn. Images are ready to be
  /// copied from, before and after.
  void bend(gpu::Commands& commands, size_t n, const ViewRequest& wanted);

 private:
  struct Fitted {
    /// What the warp was made for.
    optics::View view;
    optics::Warp warp;
    Target target;
  };
  /// Made when first needed.
  struct Tools {
    explicit Tools(const Stage& stage);

    gpu::Pipeline picture;
    gpu::Pipeline survey;
    vk::UniqueSampler sampler;
  };

  std::shared_ptr<gpu::Device> device_;
  const Stage& stage_;
  double oversampling_;
  /// By their views' places in the frame.
  std::map<size_t, Fitted> fitted_;
  std::optional<Tools> tools_;
};

}  // namespace earthrise::render

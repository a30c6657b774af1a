#pragma once

#include "terrain/raster/level_view.h"
#include "terrain/surface/cover.h"
#include "terrain/surface/patch.h"

namespace earthrise::terrain {

/// One image raster. Safe from any thread.
class ImageryFile {
 public:
  /// sRGB in 0..1, and an alpha of 1: the raster's own alpha counts as cover.
  using Value = glm::vec4;

  ImageryFile(Raster raster, Storage& storage) : pyramid_(std::move(raster), storage) {}

  [[nodiscard]] const Raster& raster() const { return pyramid_.raster(); }

  /// Samples the places of one patch. For one thread.
  class Sampler {
   public:
    Sampler(const ImageryFile& file, const Patch& patch, Reading& reading);
    /// Fills `colour` if the returned cover has a `near` above 0.
    Cover sample(size_t place, glm::vec4& colour);

   private:
    int level_;
    std::vector<glm::dvec2> pixels_;
    RectangleCover rectangle_;
    LevelView<Colour> view_;
  };

 private:
  Pyramid<Colour> pyramid_;
};

}  // namespace earthrise::terrain

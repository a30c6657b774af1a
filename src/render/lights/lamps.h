#pragma once

#include "render/lights/beams.h"
#include "render/pass.h"
#include "render/stage.h"

namespace earthrise::render {

/// The point, spot and directional lights of one view, staged as lamps.glsl reads them.
class Lamps {
 public:
  /// `beams` must outlive this. Their maps are in the same order.
  Lamps(gpu::Commands& commands, const Stage& stage, const Outlook& outlook, std::span<const Beam> beams);

  [[nodiscard]] const LampUniforms& uniforms() const { return uniforms_; }
  /// For `PassContext::storage`.
  [[nodiscard]] const std::vector<gpu::Slice>& storage() const { return storage_; }
  /// Those that a draw needs for the lights that may reach it.
  [[nodiscard]] Features features_for(const Box& box) const;

 private:
  struct Ball {
    glm::dvec3 centre;
    double radius_squared;
  };

  std::span<const Beam> beams_;
  /// Those that every draw gets.
  Features features_ = 0;
  bool has_patches_ = false;
  /// Around the clustered lights that the view may see.
  std::vector<Ball> reaches_;
  LampUniforms uniforms_{};
  std::vector<gpu::Slice> storage_;
};

}  // namespace earthrise::render

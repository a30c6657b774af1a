#pragma once

#include "render/in_view.h"
#include "render/scene_pipeline.h"

namespace earthrise::render {

/// A table of the haze before each entity in view and of the daylight on it. Those that are small for their
/// distance read it, in place of working the same out at every vertex.
class EntityAir {
 public:
  EntityAir(const Stage& stage, const gpu::Commands& setup);

  /// For one view, before its drawing begins.
  void fill(const PassContext& context, std::span<const EntityInView> entities);
  /// Where the nth of those entities is, counted from 1; or 0 if it must do without.
  [[nodiscard]] uint32_t place_of(std::span<const EntityInView> entities, size_t n) const;
  [[nodiscard]] gpu::Texture texture() const { return {table_.layer().view, *sampler_}; }

 private:
  size_t capacity_;
  ScenePipeline pipeline_;
  gpu::Image table_;
  vk::UniqueSampler sampler_;
};

}  // namespace earthrise::render

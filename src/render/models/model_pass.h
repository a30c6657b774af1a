#pragma once

#include <map>

#include "render/models/stored_model.h"
#include "render/pass.h"
#include "render/quality.h"
#include "world/snapshot.h"

namespace earthrise::render {

/// Draws entities.
class ModelPass {
 public:
  struct Instance {
    const StoredModel* model;
    const world::Entity* entity;
    double distance;
  };

  ModelPass(const gpu::Device& device, gpu::Commands& setup, const gpu::Attachments& attachments,
            const Quality& quality);

  /// Takes to the device the models that are not yet there.
  void upload(gpu::Commands& commands, const world::Snapshot& snapshot);
  /// The placed entities in the view, nearest first, without the one numbered `hidden`.
  [[nodiscard]] std::vector<Instance> choose(const world::Snapshot& snapshot, const optics::View& view,
                                             std::optional<uint32_t> hidden) const;

  /// Both return the triangles drawn.
  size_t draw_opaque(const PassContext& context, std::span<const Instance> instances) const;
  size_t draw_blended(const PassContext& context, std::span<const Instance> instances) const;

 private:
  size_t draw(const PassContext& context, const Instance& instance, bool blended) const;

  const gpu::Device& device_;
  gpu::Pipeline opaque_;
  gpu::Pipeline blended_;
  gpu::Pipeline survey_;
  vk::UniqueSampler sampler_;
  gpu::Image white_;
  std::map<const model::Model*, StoredModel> models_;
};

}  // namespace earthrise::render

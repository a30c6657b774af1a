#pragma once

#include "gpu/commands.h"
#include "model/model.h"

namespace earthrise::render {

/// A model on the device.
struct StoredModel {
  /// One mesh at one node.
  struct Piece {
    glm::dmat4 model_from_mesh;
    const model::Material* material;
    /// Null if the material has no texture.
    vk::ImageView texture;
    uint32_t first_index;
    uint32_t index_count;
    int32_t first_vertex;
  };

  std::shared_ptr<const model::Model> model;
  gpu::Buffer vertices;
  gpu::Buffer indices;
  std::vector<gpu::Image> textures;
  std::vector<Piece> pieces;
};

[[nodiscard]] StoredModel upload_model(const gpu::Device& device, gpu::Commands& commands,
                                       std::shared_ptr<const model::Model> model);

}  // namespace earthrise::render

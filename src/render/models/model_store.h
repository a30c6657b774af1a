#pragma once

#include <map>

#include "gpu/commands.h"
#include "world/snapshot.h"

namespace earthrise::render {

/// A model on the device.
struct StoredModel {
  /// One mesh at one node.
  struct Piece {
    glm::dmat4 model_from_mesh;
    const model::Material* material;
    /// Colour, surface, normal, specular and emissive. One that the material lacks changes nothing.
    std::array<gpu::Texture, 5> textures;
    /// It has one of the last four.
    bool has_maps;
    uint32_t first_index;
    uint32_t index_count;
    int32_t first_vertex;

    void draw(const gpu::Commands& commands) const {
      commands->drawIndexed(index_count, 1, first_index, first_vertex, 0);
    }
  };

  void bind(const gpu::Commands& commands) const;

  std::shared_ptr<const model::Model> model;
  gpu::Buffer vertices;
  gpu::Buffer indices;
  std::vector<gpu::Image> textures;
  /// None is empty.
  std::vector<Piece> pieces;
};

/// Position, texture coordinates, colour, and the normal if asked for.
[[nodiscard]] gpu::VertexStream model_vertices(bool with_normals);

/// To offsets from an eye.
[[nodiscard]] glm::dmat4 offset_from_model(const world::Entity& entity, const glm::dvec3& eye);

/// Keeps the world's models on the device.
class ModelStore {
 public:
  ModelStore(const gpu::Device& device, gpu::Commands& setup);

  /// Takes to the device the models that are not yet there.
  void upload(gpu::Commands& commands, const world::Snapshot& snapshot);
  [[nodiscard]] const StoredModel& of(const world::Entity& entity) const {
    return models_.at(entity.model.get());
  }

 private:
  [[nodiscard]] StoredModel upload(gpu::Commands& commands,
                                   const std::shared_ptr<const model::Model>& model) const;

  const gpu::Device& device_;
  vk::UniqueSampler sampler_;
  gpu::Image white_;
  gpu::Image flat_;
  std::map<const model::Model*, StoredModel> models_;
};

}  // namespace earthrise::render

#pragma once

#include <unordered_map>

#include "core/log.h"
#include "core/work_queue.h"
#include "model/batches/batches.h"
#include "render/models/model_textures.h"
#include "world/snapshot.h"

namespace earthrise::render {

struct StoredMaterial {
  model::Material material;
  /// Colour, surface, normal, specular and emissive. One that the material lacks changes nothing.
  std::array<gpu::Texture, 5> textures;
  /// It has one of the last four.
  bool has_maps = false;
};

/// A model on the device, as model::Batches describes it.
struct StoredModel {
  /// In order of arrival in the store.
  uint32_t serial = 0;
  std::vector<StoredMaterial> materials;
  std::vector<model::Batch> batches;
  std::vector<model::Joint> joints;
  bool is_always_posed = false;
  bool has_gates = false;

  /// Vertices, then their influences, then indices.
  gpu::Buffer geometry;
  vk::DeviceSize influences_offset = 0;
  vk::DeviceSize indices_offset = 0;
  std::vector<std::shared_ptr<const StoredTexture>> textures;

  void bind(const gpu::Commands& commands) const;
};

/// Keeps the world's models on the device, for as long as anything else holds them. A worker makes them
/// ready.
class ModelStore {
 public:
  ModelStore(const gpu::Device& device, gpu::Commands& setup, Log& log);

  /// Asks for the snapshot's models, and uploads those that are ready: some, or with `wait` all.
  void update(gpu::Commands& commands, const world::Snapshot& snapshot, bool wait);
  /// Null until it has been uploaded.
  [[nodiscard]] const StoredModel* find(const model::Model* model) const;
  [[nodiscard]] int missing() const { return static_cast<int>(pending_.size()); }

 private:
  struct Prepared {
    std::shared_ptr<StoredModel> stored;
    /// Null if it has no triangles.
    std::shared_ptr<gpu::Buffer> staged;
    size_t geometry_bytes = 0;
    std::vector<TextureUpload> textures;
  };

  struct Entry {
    std::shared_ptr<const model::Model> model;
    std::shared_ptr<const StoredModel> stored;
  };

  /// One that finds no room is logged, and has no triangles.
  [[nodiscard]] Prepared prepare(const model::Model& model);
  void fill(Prepared& prepared, const model::Model& model);
  [[nodiscard]] StoredMaterial prepare(const model::Material& material, Prepared& prepared);
  /// Returns the bytes.
  static size_t upload(gpu::Commands& commands, const Prepared& prepared);

  const gpu::Device& device_;
  Log& log_;
  /// For each wrap of u, each of v.
  std::vector<vk::UniqueSampler> samplers_;
  gpu::Image white_;
  gpu::Image flat_;
  std::unordered_map<const model::Model*, Entry> models_;
  uint32_t next_serial_ = 0;
  /// They are uploaded in order, since a later one may share an earlier one's textures.
  std::deque<std::pair<const model::Model*, std::future<Prepared>>> pending_;
  /// The worker's.
  ModelTextures textures_;
  WorkQueue worker_{1};
};

}  // namespace earthrise::render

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

  /// Vertices, their influences, indices, and any baked light. They are in `geometry`, or else staged for one
  /// frame.
  std::array<gpu::Slice, 4> parts;
  gpu::Buffer geometry;
  std::vector<std::shared_ptr<const StoredTexture>> textures;

  void bind(const gpu::Commands& commands) const;
};

/// Keeps the world's models on the device, for as long as anything else holds them. A worker makes them
/// ready, but for those that are generated, which are ready at once.
class ModelStore {
 public:
  ModelStore(const gpu::Device& device, gpu::Commands& setup, Log& log);

  /// Asks for the snapshot's models, and uploads those that are ready: some, or with `wait` all.
  void update(gpu::Commands& commands, const world::Snapshot& snapshot, bool wait);
  /// For one that is not in the snapshot, after `update`.
  void ask_for(gpu::Commands& commands, const std::shared_ptr<const model::Model>& model);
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
    /// The last that asked for it.
    uint64_t frame = 0;
    bool is_staged = false;
  };

  void store_generated(gpu::Commands& commands, Entry& entry);
  void drop_unused(gpu::Commands& commands);

  /// One that finds no room is logged, and has no triangles.
  [[nodiscard]] Prepared prepare(const model::Model& model, ModelTextures& textures);
  /// Fills in all but the geometry.
  void describe(Prepared& prepared, model::Batches& made, ModelTextures& textures);
  void fill(Prepared& prepared, const model::Model& model, ModelTextures& textures);
  [[nodiscard]] StoredMaterial prepare(const model::Material& material, Prepared& prepared,
                                       ModelTextures& textures);
  /// Returns the bytes.
  static size_t upload(gpu::Commands& commands, const Prepared& prepared);

  const gpu::Device& device_;
  Log& log_;
  /// For each wrap of u, each of v.
  std::vector<vk::UniqueSampler> samplers_;
  gpu::Image white_;
  gpu::Image flat_;
  std::unordered_map<const model::Model*, Entry> models_;
  uint64_t frame_ = 0;
  uint32_t next_serial_ = 0;
  /// They are uploaded in order, since a later one may share an earlier one's textures.
  std::deque<std::pair<const model::Model*, std::future<Prepared>>> pending_;
  ModelTextures generated_textures_;
  /// The worker's.
  ModelTextures textures_;
  WorkQueue worker_{1};
};

}  // namespace earthrise::render

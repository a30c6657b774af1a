#pragma once

#include "model/posture.h"
#include "query/solids/triangles.h"
#include "terrain/raster/memory_cache.h"

namespace earthrise::query {

/// The finest level of a model, as one tree for each set of nodes that move together. Billboards are left
/// out. Safe from any thread.
class Solid {
 public:
  Solid(Device device, std::shared_ptr<const model::Model> model);

  /// The triangles of its skins, which no tree can hold for every posture. Absent if none are shown.
  [[nodiscard]] std::optional<Triangles> skins_in(const model::Posture& posture) const;
  /// The posture must be taken from `finest_sight`.
  void probe(Search& search, const Pose& pose, const model::Posture& posture,
             const std::optional<Triangles>& skins = {},
             const glm::dmat4& body_from_model = glm::dmat4(1)) const;
  [[nodiscard]] size_t bytes() const { return bytes_; }

 private:
  struct Part {
    /// Whose frame it is in; -1 for the model's.
    int node;
    Triangles triangles;
  };

  Device device_;
  std::shared_ptr<const model::Model> model_;
  std::vector<Part> parts_;
  size_t bytes_ = 0;
};

/// Makes every range 0.
inline constexpr model::Sight finest_sight{.range_scale = 0};

/// The solids of models, made when asked for and kept within a number of bytes. Safe from any thread.
class Solids {
 public:
  explicit Solids(size_t budget) : cache_(budget) {}

  [[nodiscard]] std::shared_ptr<const Solid> of(const std::shared_ptr<const model::Model>& model);
  [[nodiscard]] size_t bytes() const { return cache_.bytes(); }

 private:
  std::once_flag started_;
  Device device_;
  terrain::MemoryCache cache_;
};

}  // namespace earthrise::query

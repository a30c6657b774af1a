#pragma once

#include <mutex>

#include "bounce/facet_tree.h"
#include "terrain/raster/memory_cache.h"

namespace earthrise::bounce {

/// An entity, as far as light that bounces cares.
struct Prop {
  std::shared_ptr<const model::Model> model;
  /// To the frame of the question that it is in.
  glm::dmat4 place_from_model{1};
  Coat coat{};
  bool is_baked = false;

  bool operator==(const Prop&) const = default;
};

/// The finest level of a model at rest.
struct Shell {
  Shell(const query::Device& device, std::shared_ptr<const model::Model> of);
  [[nodiscard]] size_t bytes() const;

  std::shared_ptr<const model::Model> model;
  std::vector<Facet> facets;
  FacetTree tree;
  model::Box bounds;
};

/// Makes shells when they are asked for, and keeps the last used. Safe from any thread.
class Shells {
 public:
  [[nodiscard]] const query::Device& device();
  [[nodiscard]] std::shared_ptr<const Shell> of(const std::shared_ptr<const model::Model>& model);

 private:
  std::once_flag started_;
  query::Device device_;
  terrain::MemoryCache kept_{size_t{192} << 20};
};

struct PropHit {
  size_t prop = 0;
  float range = 0;
  /// On the side of the ray.
  glm::vec3 normal{0};
  glm::vec3 albedo{0};
};

/// A few props, to cast rays at. Directions are unit vectors.
class PropScene {
 public:
  PropScene(Shells& shells, std::span<const Prop> props);

  [[nodiscard]] std::optional<PropHit> first_hit(const glm::vec3& from, const glm::vec3& direction,
                                                 float range) const;
  [[nodiscard]] bool blocks(const glm::vec3& from, const glm::vec3& direction) const;

 private:
  struct Placed {
    std::shared_ptr<const Shell> shell;
    glm::mat4x3 model_from_place;
    Coat coat;
  };
  std::vector<Placed> placed_;
};

}  // namespace earthrise::bounce

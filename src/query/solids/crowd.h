#pragma once

#include <unordered_map>

#include "query/solids/solid.h"

namespace earthrise::query {

/// The entities of one instant. Each is posed when a ray first comes near it. Safe from any thread.
class Crowd {
 public:
  /// `entities` and `solids` must outlive this.
  Crowd(const std::vector<world::Entity>& entities, RunTime now, Solids& solids)
      : entities_(entities), now_(now), solids_(solids) {}

  /// Passes through `ignored` and all that it carries.
  void probe(Search& search, std::optional<uint32_t> ignored, uint32_t mask);

 private:
  struct Ball {
    glm::dvec3 centre;
    double radius;
    const world::Entity* entity;
  };

  struct Posed {
    std::once_flag made;
    std::shared_ptr<const Solid> solid;
    model::Posture posture;
    std::optional<Triangles> skins;
  };

  void gather();
  [[nodiscard]] const Posed& posed(const world::Entity& entity);

  const std::vector<world::Entity>& entities_;
  RunTime now_;
  Solids& solids_;
  std::once_flag gathered_;
  std::vector<Ball> balls_;
  std::mutex mutex_;
  std::unordered_map<uint32_t, Posed> posed_;
};

}  // namespace earthrise::query

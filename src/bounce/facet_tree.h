#pragma once

#include "bounce/facets.h"
#include "query/solids/triangles.h"

namespace earthrise::bounce {

struct FacetHit {
  uint32_t facet = 0;
  float range = 0;
  bool is_back = false;
};

/// Embree's tree over the facets that are solid. Ranges are in lengths of the direction. Safe from any
/// thread.
class FacetTree {
 public:
  FacetTree(const query::Device& device, std::span<const Facet> facets);

  [[nodiscard]] std::optional<FacetHit> first_hit(const glm::vec3& from, const glm::vec3& direction,
                                                  float range = INFINITY) const;
  [[nodiscard]] bool blocks(const glm::vec3& from, const glm::vec3& direction, float range = INFINITY) const;

  /// How far off a facet a ray must start.
  [[nodiscard]] float gap() const { return 3 * lift_; }

 private:
  std::shared_ptr<RTCSceneTy> scene_;
  /// The facet of each of its triangles.
  std::vector<uint32_t> facets_;
  /// One-sided facets stand out by this, so that of two that are back to back a ray meets the front.
  float lift_ = 0;
};

}  // namespace earthrise::bounce

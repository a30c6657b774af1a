#pragma once

#include <array>

#include "model/model.h"

namespace earthrise::bounce {

/// What an entity does to its model's materials.
struct Coat {
  /// Linear. It multiplies the model's colours, unless it replaces them.
  glm::vec3 colour{1};
  bool replaces_colour = false;
  std::optional<model::Shading> shading{};
  /// In place of the materials' own.
  std::optional<float> specular{};

  bool operator==(const Coat&) const = default;
};

/// A triangle as bounced light sees it: matte, and of one colour. It has no padding, so it can be hashed.
struct Facet {
  std::array<glm::vec3, 3> corners{};
  glm::vec3 albedo{0};
  /// Candela per square metre.
  glm::vec3 glow{0};
  uint16_t is_two_sided = 0;
  /// It stops rays, which what is clear or painted on does not.
  uint16_t is_solid = 1;

  /// Out of its front, and as long as its area.
  [[nodiscard]] glm::vec3 area_vector() const {
    return glm::cross(corners[1] - corners[0], corners[2] - corners[0]) / 2.0F;
  }
  [[nodiscard]] glm::vec3 point(const glm::vec3& weights) const {
    return corners[0] + (corners[1] - corners[0]) * weights.y + (corners[2] - corners[0]) * weights.z;
  }
};

/// One for each of the mesh's triangles, in order. One that is not finite has no area.
void add_facets(std::vector<Facet>& facets, const model::Mesh& mesh, const model::Material& material,
                const glm::dmat4& place_from_mesh, const Coat& coat = {});

/// Candela per square metre, at a point of the triangle whose first index is `first`.
[[nodiscard]] glm::vec3 glow_at(const model::Mesh& mesh, const model::Material& material, size_t first,
                                const glm::vec3& weights);

[[nodiscard]] inline bool glows(const model::Material& material) {
  return material.emissive != glm::vec3(0) && material.shading != model::Shading::unlit;
}

/// For each node, whether its meshes keep their shape and place, which skins and billboards do not.
[[nodiscard]] std::vector<bool> rigid_nodes(const model::Model& model);

}  // namespace earthrise::bounce

#pragma once
// Matte models whose bounced light has a closed form.

#include <numbers>

#include "model/model.h"

namespace earthrise::testing {

/// Its front is the side from which `across` turns anticlockwise to `along`.
inline void add_quad(model::Mesh& mesh, const glm::vec3& corner, const glm::vec3& across,
                     const glm::vec3& along) {
  const auto first = static_cast<uint32_t>(mesh.vertices.size());
  for (const glm::vec3& at : {corner, corner + across, corner + across + along, corner + along})
    mesh.vertices.push_back({at, glm::normalize(glm::cross(across, along))});
  for (const uint32_t index : {0, 1, 2, 0, 2, 3}) mesh.indices.push_back(first + index);
}

/// Twelve triangles, which face inwards. If it is `open`, the two at its top (-z) are left out.
inline model::Mesh inner_box(const glm::vec3& size, bool open = false) {
  model::Mesh mesh;
  const glm::mat3 edges{{size.x, 0, 0}, {0, size.y, 0}, {0, 0, size.z}};
  for (int i = 0; i < 3; ++i) {
    if (!open || i < 2) add_quad(mesh, -size / 2.0F, edges[(i + 1) % 3], edges[(i + 2) % 3]);
    add_quad(mesh, size / 2.0F, -edges[(i + 2) % 3], -edges[(i + 1) % 3]);
  }
  return mesh;
}

/// It faces inwards.
inline model::Mesh inner_sphere(float radius, uint32_t rings = 24) {
  model::Mesh mesh;
  const uint32_t around = 2 * rings + 1;
  const float step = std::numbers::pi_v<float> / static_cast<float>(rings);
  for (uint32_t ring = 0; ring <= rings; ++ring) {
    for (uint32_t i = 0; i < around; ++i) {
      const glm::vec2 angles = glm::vec2(ring, i % (around - 1)) * step;
      const glm::vec3 out(std::sin(angles.x) * std::cos(angles.y), std::sin(angles.x) * std::sin(angles.y),
                          std::cos(angles.x));
      const uint32_t at = ring * around + i;
      mesh.vertices.push_back({radius * out, -out});
      if (ring < rings && i + 1 < around)
        mesh.indices.insert(mesh.indices.end(),
                            {at, at + 1, at + around, at + 1, at + around + 1, at + around});
    }
  }
  return mesh;
}

/// About the z axis, and facing along it.
inline model::Mesh flat_disc(float radius, float z = 0) {
  constexpr uint32_t sides = 64;
  model::Mesh mesh{.vertices = {{{0, 0, z}, {0, 0, 1}}}};
  for (uint32_t i = 0; i < sides; ++i) {
    const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(i) / sides;
    mesh.vertices.push_back({{radius * std::cos(angle), radius * std::sin(angle), z}, {0, 0, 1}});
    mesh.indices.insert(mesh.indices.end(), {0, i + 1, (i + 1) % sides + 1});
  }
  return mesh;
}

inline model::Model matte(const model::Mesh& mesh, float albedo, bool two_sided = false) {
  return {
      {{.meshes = {0}}},
      {mesh},
      {{.colour = {albedo, albedo, albedo, 1}, .shading = model::Shading::lambert, .two_sided = two_sided}}};
}

/// The form factor from a point to a parallel square that is centred over it.
inline double square_form_factor(double side, double height) {
  const double ratio = side / 2 / std::hypot(side / 2, height);
  return 4 / std::numbers::pi * ratio * std::atan(ratio);
}

}  // namespace earthrise::testing

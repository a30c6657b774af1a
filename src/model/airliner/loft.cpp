#include "model/airliner/loft.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/gtc/constants.hpp>

namespace earthrise::model {
namespace {

/// Joins rings of `ring_size` vertices, and sums on each vertex its faces' normals, weighted by corner angle.
void skin_rings(Mesh& mesh, uint32_t ring_size) {
  const auto add_triangle = [&](const std::array<uint32_t, 3>& corners) {
    const auto edge = [&](int from, int to) {
      return mesh.vertices[corners[to % 3]].position - mesh.vertices[corners[from]].position;
    };
    const glm::vec3 normal = glm::cross(edge(0, 1), edge(0, 2));
    const float twice_area = glm::length(normal);
    if (twice_area < 1e-6F) return;
    for (int k = 0; k < 3; ++k) {
      const float angle = std::atan2(twice_area, glm::dot(edge(k, k + 1), edge(k, k + 2)));
      mesh.vertices[corners[k]].normal += normal * (angle / twice_area);
      mesh.indices.push_back(corners[k]);
    }
  };
  for (uint32_t a = 0; a + ring_size < mesh.vertices.size(); ++a) {
    if (a % ring_size == ring_size - 1) continue;
    const uint32_t b = a + ring_size;
    // Diagonals mirror about the middle of the ring, so that paint is stretched alike on both sides.
    if (a % ring_size < ring_size / 2) {
      add_triangle({a, a + 1, b + 1});
      add_triangle({a, b + 1, b});
    } else {
      add_triangle({a, a + 1, b});
      add_triangle({a + 1, b + 1, b});
    }
  }
}

void normalise_normals(Mesh& mesh) {
  for (Vertex& vertex : mesh.vertices) {
    vertex.normal = vertex.normal != glm::vec3(0) ? glm::normalize(vertex.normal) : glm::vec3(1, 0, 0);
  }
}

/// The half thickness of NACA's four-digit sections with a closed trailing edge, for a thickness of 1.
float naca_half_thickness(float x) {
  return 5 * (0.2969F * std::sqrt(x) - x * (0.1260F + x * (0.3516F - x * (0.2843F - x * 0.1036F))));
}

}  // namespace

glm::vec3 Oval::at(float turn) const {
  const float angle = glm::two_pi<float>() * turn;
  return {x, half_width * std::sin(angle), (top + bottom - (top - bottom) * std::cos(angle)) / 2};
}

Oval oval_at(std::span<const Oval> ovals, float x) {
  const auto b = std::ranges::upper_bound(ovals.begin() + 1, ovals.end() - 1, x, {}, &Oval::x);
  const auto a = b - 1;
  const float t = (x - a->x) / (b->x - a->x);
  return {x, glm::mix(a->top, b->top, t), glm::mix(a->bottom, b->bottom, t),
          glm::mix(a->half_width, b->half_width, t)};
}

Aerofoil aerofoil_at(std::span<const Aerofoil> sections, float y) {
  const auto b = std::ranges::upper_bound(sections.begin() + 1, sections.end() - 1, y, {},
                                          [](const Aerofoil& section) { return section.leading_edge.y; });
  const auto a = b - 1;
  const float t = (y - a->leading_edge.y) / (b->leading_edge.y - a->leading_edge.y);
  return {glm::mix(a->leading_edge, b->leading_edge, t), glm::mix(a->chord, b->chord, t),
          glm::mix(a->thickness, b->thickness, t),       glm::mix(a->camber, b->camber, t),
          glm::mix(a->incidence, b->incidence, t),       glm::mix(a->dihedral, b->dihedral, t)};
}

Mesh loft_body(std::span<const Oval> sections, int sides) {
  Mesh mesh;
  for (const Oval& section : sections) {
    for (int i = 0; i <= sides; ++i) {
      const float turn = static_cast<float>(i) / sides;
      mesh.vertices.push_back({section.at(i < sides ? turn : 0), glm::vec3(0), {0, turn}});
    }
  }
  skin_rings(mesh, sides + 1);
  // Vertices that lie together share a normal: a ring's two ends, and the whole of a ring that is a point.
  for (size_t s = 0; s < sections.size(); ++s) {
    const std::span ring(&mesh.vertices[s * (sides + 1)], sides + 1);
    if (sections[s].half_width > 0) {
      ring.front().normal = ring.back().normal += ring.front().normal;
      continue;
    }
    glm::vec3 sum(0);
    for (const Vertex& vertex : ring) sum += vertex.normal;
    for (Vertex& vertex : ring) vertex.normal = sum;
  }
  normalise_normals(mesh);
  return mesh;
}

Mesh loft_wing(std::span<const Aerofoil> sections, int steps) {
  Mesh mesh;
  for (const Aerofoil& section : sections) {
    const float dihedral = glm::radians(section.dihedral);
    const glm::vec3 up(0, -std::sin(dihedral), std::cos(dihedral));
    // From the trailing edge along the underside, and back over the top.
    for (int i = -steps; i <= steps; ++i) {
      const float along = std::pow(static_cast<float>(i) / steps, 2.0F);
      const float above = 4 * section.camber * along * (1 - along) -
                          along * std::tan(glm::radians(section.incidence)) +
                          (i < 0 ? -section.thickness : section.thickness) * naca_half_thickness(along);
      mesh.vertices.push_back(
          {section.leading_edge + section.chord * (glm::vec3(along, 0, 0) + above * up), glm::vec3(0)});
    }
  }
  skin_rings(mesh, 2 * steps + 1);
  normalise_normals(mesh);
  return mesh;
}

Mesh mirrored(Mesh mesh) {
  for (Vertex& vertex : mesh.vertices) {
    vertex.position.y = -vertex.position.y;
    vertex.normal.y = -vertex.normal.y;
  }
  std::ranges::reverse(mesh.indices);
  return mesh;
}

void append(Mesh& whole, const Mesh& part) {
  for (const uint32_t index : part.indices) whole.indices.push_back(whole.vertices.size() + index);
  whole.vertices.insert(whole.vertices.end(), part.vertices.begin(), part.vertices.end());
}

}  // namespace earthrise::model

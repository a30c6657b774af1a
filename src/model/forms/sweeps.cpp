#include "model/forms/sweeps.h"

#include <glm/gtc/constants.hpp>
#include <glm/gtc/quaternion.hpp>

namespace earthrise::model::forms {
namespace {

/// Lays the rings of a tube, and carries their axes along it without twist.
class TubeRings {
 public:
  TubeRings(Mesh& mesh, int sides, const glm::vec3& along)
      : mesh_(mesh),
        along_(along),
        across_(glm::normalize(
            glm::cross(along, std::abs(along.z) < 0.7F ? glm::vec3(0, 0, -1) : glm::vec3(0, 1, 0)))) {
    circle_.reserve(sides + 1);
    for (int i = 0; i <= sides; ++i) circle_.push_back(unit_at(glm::two_pi<double>() * (i % sides) / sides));
  }

  void turn_to(const glm::vec3& along) {
    across_ = glm::quat(along_, along) * across_;
    across_ = glm::normalize(across_ - along * glm::dot(across_, along));
    along_ = along;
  }

  /// It is cut by the plane square to `mitre`.
  void add(const Knot& knot, const glm::vec3& mitre) {
    const glm::vec3 third = glm::cross(along_, across_);
    for (const glm::vec2& on_circle : circle_) {
      const glm::vec3 out = across_ * on_circle.x + third * on_circle.y;
      const glm::vec3 cut = out - along_ * (glm::dot(out, mitre) / glm::dot(along_, mitre));
      mesh_.vertices.push_back({knot.at + cut * knot.radius, out});
    }
  }

  /// Of a flat end, which faces forwards or backwards.
  void add_flat(const Knot& knot, float facing) {
    add(knot, along_);
    for (Vertex& vertex : std::span(mesh_.vertices).last(circle_.size())) vertex.normal = along_ * facing;
  }

  void bend(const Knot& knot, const glm::vec3& onward) {
    const float cosine = glm::dot(along_, onward);
    const glm::vec3 before = along_;
    if (cosine > 0.95F) {
      turn_to(glm::normalize(before + onward));
      add(knot, along_);
      return turn_to(onward);
    }
    // The mitre of a hairpin would be a long spike.
    const bool is_mitred = cosine > -0.6F;
    add(knot, is_mitred ? before + onward : before);
    turn_to(onward);
    add(knot, is_mitred ? before + onward : onward);
  }

 private:
  Mesh& mesh_;
  std::vector<glm::vec2> circle_;
  glm::vec3 along_;
  glm::vec3 across_;
};

}  // namespace

Run straight(glm::vec2 from, glm::vec2 to) {
  if (from == to) return {};
  const glm::vec2 normal = glm::normalize(glm::dvec2(from.y - to.y, to.x - from.x));
  return {{from, normal}, {to, normal}};
}

void stitch(Mesh& mesh, size_t first, size_t columns) {
  const auto add = [&](uint32_t a, uint32_t b, uint32_t c) {
    const auto at = [&](uint32_t v) { return mesh.vertices[v].position; };
    if (at(a) != at(b) && at(b) != at(c) && at(c) != at(a))
      mesh.indices.insert(mesh.indices.end(), {a, b, c});
  };
  for (size_t row = first; row + 2 * columns <= mesh.vertices.size(); row += columns) {
    for (size_t v = row; v + 1 < row + columns; ++v) {
      add(v, v + 1, v + columns);
      add(v + 1, v + columns + 1, v + columns);
    }
  }
}

void revolve(Mesh& mesh, std::span<const Run> profile, const Sector& sector) {
  for (const Run& run : profile) {
    const size_t first = mesh.vertices.size();
    for (const auto& [at, normal] : run) {
      for (int side = sector.first; side <= sector.first + sector.count; ++side) {
        const glm::vec2 out =
            unit_at(glm::two_pi<double>() * ((side + sector.sides) % sector.sides) / sector.sides);
        // Adding 0 makes a negative zero positive, so that all points on the axis are the same bits.
        mesh.vertices.push_back(
            {{at.x, out * at.y + 0.0F}, {normal.x, out * normal.y + 0.0F}, {}, sector.colour});
      }
    }
    stitch(mesh, first, sector.count + 1);
  }
}

void extrude(Mesh& mesh, std::span<const Run> outline) {
  for (const Run& run : outline) {
    const size_t first = mesh.vertices.size();
    for (const auto& [at, normal] : run) {
      for (const float x : {-0.5F, 0.5F}) mesh.vertices.push_back({{x, at}, {0, normal}});
    }
    stitch(mesh, first, 2);
  }
}

void close_ends(Mesh& mesh, std::span<const glm::vec2> outer, std::span<const glm::vec2> inner) {
  for (const float side : {-1.0F, 1.0F}) {
    const size_t first = mesh.vertices.size();
    for (size_t i = 0; i <= outer.size(); ++i) {
      for (const std::span<const glm::vec2> loop : {side < 0 ? inner : outer, side < 0 ? outer : inner})
        mesh.vertices.push_back({{side / 2, loop[i % outer.size()]}, {side, 0, 0}});
    }
    stitch(mesh, first, 2);
  }
}

void add_tube(Mesh& mesh, std::span<const Knot> path, int sides) {
  std::vector<Knot> knots;
  for (const Knot& knot : path) {
    if (knots.empty() || glm::distance(knot.at, knots.back().at) > 1e-12F) knots.push_back(knot);
  }
  if (knots.size() < 2) return;
  const auto way_from = [&](size_t k) { return glm::normalize(knots[k + 1].at - knots[k].at); };
  const size_t first = mesh.vertices.size();
  TubeRings rings(mesh, sides, way_from(0));
  rings.add_flat({knots.front().at, 0}, -1);
  rings.add_flat(knots.front(), -1);
  rings.add(knots.front(), way_from(0));
  for (size_t k = 1; k + 1 < knots.size(); ++k) rings.bend(knots[k], way_from(k));
  rings.add(knots.back(), way_from(knots.size() - 2));
  rings.add_flat(knots.back(), 1);
  rings.add_flat({knots.back().at, 0}, 1);
  stitch(mesh, first, sides + 1);
}

Model model_of(Mesh mesh, const Material& material) {
  Model model{.materials = {material}, .is_generated = true};
  if (mesh.indices.empty()) return model;
  model.nodes.push_back({.meshes = {0}});
  model.meshes.push_back(std::move(mesh));
  return model;
}

}  // namespace earthrise::model::forms

#pragma once

#include <deque>

#include "trace/land.h"

namespace earthrise::trace {

/// One mesh, where it stands: of an entity, or a rock.
struct Piece {
  const model::Mesh* mesh;
  glm::mat4x3 offset_from_mesh;
  /// Both are null for a rock, which has an albedo instead.
  const Figure* figure = nullptr;
  const model::Material* material = nullptr;
  glm::vec3 albedo{0};
  /// For each unit of the mesh's own area, the chance that `Pieces::glowing_spot` picks it.
  float glow_density = 0;

  /// All rays pass through some of it, or some through all.
  [[nodiscard]] bool is_clear() const {
    return figure != nullptr && (figure->opacity < 1 || material->opacity != model::Opacity::opaque);
  }
};

/// A point of a piece.
struct Spot {
  uint32_t piece;
  uint32_t triangle;
  /// The weights of its second and third corners.
  glm::vec2 weights;
};

/// A spot's offset, and twice its triangle's area along the normal of the front.
struct Facet {
  glm::vec3 point;
  glm::vec3 area;
};

/// All the meshes of a subject, posed. Safe from any thread.
class Pieces {
 public:
  /// `subject` must outlive this.
  Pieces(const Subject& subject, const std::vector<StandingRock>& rocks);

  [[nodiscard]] const std::vector<Piece>& all() const { return pieces_; }
  [[nodiscard]] bool has_figures() const { return !pieces_.empty() && pieces_.front().figure != nullptr; }
  [[nodiscard]] Facet facet_at(const Spot& spot) const;
  /// As a ray meets it. It is no smoother than `least_roughness`.
  [[nodiscard]] Surface surface_at(const Spot& spot, const glm::vec3& direction, float least_roughness) const;

  [[nodiscard]] bool has_glow() const { return !glowing_.empty(); }
  /// A point of the emissive meshes, from four numbers in 0..1. There must be some.
  [[nodiscard]] Spot glowing_spot(glm::vec2 choice, glm::vec2 place) const;

 private:
  struct Glow {
    uint32_t piece;
    /// The power of all up to this one.
    double sum;
    /// The area up to each of its triangles.
    std::shared_ptr<const std::vector<double>> areas;
  };

  void add(const Figure& figure);
  void add(const std::vector<StandingRock>& rocks);
  void find_glow();

  const Subject& subject_;
  std::vector<Piece> pieces_;
  /// The rocks' shapes, and what no one transform can place.
  std::deque<model::Mesh> made_;
  std::vector<Glow> glowing_;
};

/// Turns normals as a transform turns points, but for their length.
[[nodiscard]] inline glm::dmat3 turn_of_normals(const glm::dmat3& by) {
  return glm::dmat3(glm::cross(by[1], by[2]), glm::cross(by[2], by[0]), glm::cross(by[0], by[1])) *
         (glm::determinant(by) < 0 ? -1.0 : 1.0);
}

}  // namespace earthrise::trace

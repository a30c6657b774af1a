#pragma once

#include "render/shading/outlook.h"
#include "terrain/tiles/tile.h"

namespace earthrise::render {

/// A straight piece of a pair of wheel tracks. Metres, along the planet's axes.
struct RutPiece {
  /// From the eye.
  glm::vec3 start;
  float extent;
  /// A level unit vector.
  glm::vec3 way;
  /// Before its start, less a whole number of treads.
  float travelled;
  float half_gauge;
  float half_width;
  /// Its rise for each metre, and how far above or below that the ground may be.
  float climb;
  float leeway;
};

/// The tracks of all entities, in as few pieces as one eye needs.
class Ruts {
 public:
  Ruts() = default;
  explicit Ruts(const Outlook& outlook);

  /// After one that is blank, since no buffer may be empty.
  [[nodiscard]] std::vector<RutPiece> over(const terrain::TileShape& tile) const;

 private:
  struct Piece {
    glm::dvec3 from;
    glm::dvec3 to;
    double travelled;
    const world::Tracks* tracks;
  };
  void add(const world::Entity& entity, double pixel_angle);

  glm::dvec3 eye_{0};
  /// The oldest first.
  std::vector<Piece> pieces_;
};

}  // namespace earthrise::render

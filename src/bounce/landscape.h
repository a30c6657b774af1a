#pragma once

#include "terrain/shadows/relief.h"

namespace earthrise::bounce {

/// The Moon's ground around one place, which is coarser the further it is from there, so that a few pages
/// hold all of it. Points and unit vectors are in the planet frame. Reads from disk.
class Landscape {
 public:
  Landscape(terrain::ReliefReader& relief, const glm::dvec3& place);

  /// The point of the ground under this one.
  [[nodiscard]] glm::dvec3 under(const glm::dvec3& point) const;
  /// Of the ground there, taken across at least `span` metres.
  [[nodiscard]] glm::dvec3 normal_under(const glm::dvec3& point, double span = 0) const;
  /// A point of the ground.
  [[nodiscard]] std::optional<glm::dvec3> first_hit(const glm::dvec3& from,
                                                    const glm::dvec3& direction) const;
  /// The share of a distant light that the ground leaves to one of its points.
  [[nodiscard]] double lit_share(const glm::dvec3& point, const glm::dvec3& light) const;

 private:
  [[nodiscard]] int level_at(const glm::dvec3& point) const;
  [[nodiscard]] double height_over(const glm::dvec3& point, int level) const;
  [[nodiscard]] double cell_of(int level) const { return terrain::cell_angle(level) * radius_; }

  terrain::ReliefReader& relief_;
  glm::dvec3 place_;
  double radius_;
  int finest_;
};

}  // namespace earthrise::bounce

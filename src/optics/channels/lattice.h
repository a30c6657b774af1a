#pragma once

#include <functional>
#include <glm/glm.hpp>
#include <vector>

namespace earthrise::optics {

/// A point that is not known. What is interpolated from one is not shown either.
inline constexpr glm::vec4 nowhere{0, 0, 0, -1e9F};
[[nodiscard]] inline bool is_known(const glm::vec4& point) { return point.w > -1e3F; }

/// A map from the *places* of a picture, which run from 0 to 1 from its top left corner, to points. A point
/// is shown if its w is above 0. A *flat* lattice has another picture's places in x and y.
struct Lattice {
  /// Points, from edge to edge; at least 2 by 2.
  glm::ivec2 size{0};
  /// In rows from the top.
  std::vector<glm::vec4> points{};

  [[nodiscard]] const glm::vec4& operator()(int x, int y) const { return points[size_t{1} * y * size.x + x]; }
  [[nodiscard]] glm::vec4& operator()(int x, int y) { return points[size_t{1} * y * size.x + x]; }
  /// Bilinear, also beyond its edges.
  [[nodiscard]] glm::vec4 at(glm::dvec2 place) const;
};

[[nodiscard]] Lattice lattice_of(glm::ivec2 size, const std::function<glm::vec4(glm::dvec2)>& point_at);

/// A flat lattice's point, which is shown if it lies on the other picture.
[[nodiscard]] glm::vec4 flat_point(glm::dvec2 place);

/// A finer lattice, through the same points by Catmull and Rom's splines.
[[nodiscard]] Lattice smoothed(const Lattice& coarse);
/// The projective map with the same corners as a flat lattice.
[[nodiscard]] Lattice keystoned(const Lattice& flat);
/// The map back from the other picture.
[[nodiscard]] Lattice inverted(const Lattice& flat);
/// `flat`, and then `then`.
[[nodiscard]] Lattice composed(const Lattice& flat, const Lattice& then);

}  // namespace earthrise::optics

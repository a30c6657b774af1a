#pragma once

#include "terrain/shadows/profile.h"

namespace earthrise::terrain {

/// Lines that are turned about the light by whole multiples of one angle, from a direction that depends only
/// on the light. So neighbouring tiles share theirs.
struct Fan {
  /// The fan of `level` with about a cell between its lines, where the light's elevation is `elevation`.
  Fan(const glm::dvec3& to_light, int page_level, double elevation);

  /// The line, as a fraction, and the multiple of `cell_angle` at which `up` lies. Of the lines a full turn
  /// apart, it gives the one closest to `near_line`.
  [[nodiscard]] glm::dvec2 locate(const glm::dvec3& up, double near_line) const;
  [[nodiscard]] glm::dvec3 across(double line) const;

  glm::dvec3 light;
  glm::dvec3 first_across;
  int level;
  double turn;
};

/// More of each place of a sweep.
struct SweptGround {
  /// The body's, along the lines.
  double radius = 0;
  Grid<glm::dvec2> points;
  /// Metres, square to the light, from there to where the light's centre shows.
  Grid<float> depths;
};

/// Degrees of clearance on the surface, held within 26 of 0, for `size.y` lines and `size.x` places on each.
/// `first` is the first line and place, in the order that `Fan::locate` gives them.
[[nodiscard]] Grid<float> sweep_clearances(ReliefReader& relief, const Fan& fan, glm::i64vec2 first,
                                           glm::ivec2 size, SweptGround* ground = nullptr);

}  // namespace earthrise::terrain

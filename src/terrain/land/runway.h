#pragma once

#include "terrain/cap.h"
#include "terrain/land/plan.h"

namespace earthrise::terrain {

/// A runway in its place. A *spot* is metres along it from its first end, and to the right of its middle.
class Runway {
 public:
  /// Both ends need their heights.
  explicit Runway(RunwayPlan plan);

  [[nodiscard]] const RunwayPlan& plan() const { return plan_; }
  [[nodiscard]] double length() const { return length_; }
  /// Of all the ground that it changes.
  [[nodiscard]] const Cap& extent() const { return extent_; }
  /// Columns: along it, to its right, and up, at its middle.
  [[nodiscard]] const glm::dmat3& axes() const { return axes_; }
  /// Of its middle in the planet frame, but for the geoid.
  [[nodiscard]] const glm::dvec3& middle() const { return middle_; }

  [[nodiscard]] glm::dvec2 spot_of(const glm::dvec3& up) const;
  [[nodiscard]] LatLon place_of(glm::dvec2 spot) const;

  /// Of its surface, which slopes evenly between its ends.
  [[nodiscard]] double height_at(double along) const;

  /// Metres from its pavement, and from the level strip around that.
  [[nodiscard]] double beyond_pavement(glm::dvec2 spot) const { return beyond(spot, {0, 0}); }
  [[nodiscard]] double beyond_strip(glm::dvec2 spot) const { return beyond(spot, {90, 50}); }

  /// What is left of ground at `height`, once the way in at each end is cut free.
  [[nodiscard]] double cut(glm::dvec2 spot, double height) const;

  /// From 0 to 1, where nothing may grow tall.
  [[nodiscard]] double cleared(glm::dvec2 spot) const;

  static constexpr double widest_bank = 600;

 private:
  [[nodiscard]] double beyond(glm::dvec2 spot, glm::dvec2 margin) const;

  RunwayPlan plan_;
  glm::dvec2 heights_{0};
  double length_ = 0;
  glm::dvec3 middle_{0};
  glm::dmat3 axes_{1};
  Cap extent_;
};

}  // namespace earthrise::terrain

#pragma once

#include <span>
#include <vector>

#include "geo/body.h"
#include "terrain/cap.h"

namespace earthrise::terrain {

/// A polygon on the Moon, whose sides are great circles.
class Outline {
 public:
  /// Throws InputError unless there are three corners or more, within 500 km of their middle.
  explicit Outline(std::span<const LatLon> corners);

  [[nodiscard]] const Cap& extent() const { return extent_; }
  [[nodiscard]] const std::vector<glm::dvec3>& corners() const { return corners_; }
  /// Metres to its nearest side; negative inside.
  [[nodiscard]] double distance_to(const glm::dvec3& up) const;
  [[nodiscard]] bool holds(const glm::dvec3& up) const {
    return extent_.touches({up, 0}) && distance_to(up) <= 0;
  }

 private:
  [[nodiscard]] glm::dvec2 flattened(const glm::dvec3& up) const;

  std::vector<glm::dvec3> corners_;
  Cap extent_;
  glm::dmat3 axes_{1};
  std::vector<glm::dvec2> flat_;
};

}  // namespace earthrise::terrain

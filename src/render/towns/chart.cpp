#include "render/towns/chart.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace earthrise::render {

ChartPlace chart_place_of(const Body& body, const glm::dvec3& position) {
  const double from_axis = std::max(std::hypot(position.x, position.y), 1e-12);
  const glm::dvec2 radians(std::atan2(position.y, position.x),
                           std::asinh(position.z * body.equatorial_radius / body.polar_radius / from_axis));
  const glm::dvec2 place = radians * (chart_cells_around / (2 * std::numbers::pi));
  const glm::dvec2 cell = 2.0 * glm::round(place / 2.0);
  return {cell, place - cell};
}

}  // namespace earthrise::render

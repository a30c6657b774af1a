#include "terrain/land/runway.h"

#include <algorithm>

#include "terrain/cube.h"

namespace earthrise::terrain {
namespace {

/// Metres beyond each end: that are kept free, and by which the ground is itself again.
constexpr double free_approach = 1000;
constexpr double longest_cutting = 1700;

}  // namespace

Runway::Runway(RunwayPlan plan)
    : plan_(std::move(plan)), heights_(plan_.ends[0].height.value_or(0), plan_.ends[1].height.value_or(0)) {
  const double height = (heights_[0] + heights_[1]) / 2;
  const glm::dvec3 first = to_planet(earth, {plan_.ends[0].where, height});
  const glm::dvec3 last = to_planet(earth, {plan_.ends[1].where, height});
  const glm::dvec3 up = up_at(to_geodetic(earth, (first + last) / 2.0).where);
  length_ = glm::distance(first, last);
  middle_ = to_planet(earth, up, height);
  axes_ = tangent_frame(last - first, up);
  axes_[1] = -axes_[1];
  extent_ = {up, (length_ / 2 + longest_cutting + 200) / earth.equatorial_radius};
}

glm::dvec2 Runway::spot_of(const glm::dvec3& up) const {
  const glm::dvec3 own = (to_planet(earth, up, (heights_[0] + heights_[1]) / 2) - middle_) * axes_;
  return {own.x + length_ / 2, own.y};
}

LatLon Runway::place_of(glm::dvec2 spot) const {
  return to_geodetic(earth, middle_ + axes_ * glm::dvec3(spot.x - length_ / 2, spot.y, 0)).where;
}

double Runway::height_at(double along) const {
  return glm::mix(heights_[0], heights_[1], std::clamp(along / length_, 0.0, 1.0));
}

double Runway::beyond(glm::dvec2 spot, glm::dvec2 margin) const {
  const glm::dvec2 half = glm::dvec2(length_, plan_.width) / 2.0;
  return glm::length(glm::max(glm::abs(spot - glm::dvec2(half.x, 0)) - half - margin, 0.0));
}

// The slopes are near those of the approach and transitional surfaces in ICAO Annex 14.
double Runway::cut(glm::dvec2 spot, double height) const {
  const double out = std::max(std::abs(spot.x - length_ / 2) - length_ / 2, 0.0);
  const double aside = std::max(std::abs(spot.y) - plan_.width - 50 - 0.1 * out, 0.0);
  const double ceiling = height_at(spot.x) + 0.015 * out + 0.15 * aside;
  const double share =
      (1 - glm::smoothstep(free_approach, longest_cutting, out)) * (1 - glm::smoothstep(100.0, 500.0, aside));
  return height - share * std::max(height - ceiling, 0.0);
}

double Runway::cleared(glm::dvec2 spot) const {
  return 1 -
         glm::smoothstep(40.0, 110.0, std::min(beyond(spot, {200, 110}), beyond(spot, {free_approach, 10})));
}

}  // namespace earthrise::terrain

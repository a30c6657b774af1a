#pragma once

#include <glm/gtc/type_precision.hpp>
#include <span>

#include "terrain/shadows/relief.h"

// A *line* is half a great circle that ends under the light. It has the up directions
// `across * cos(e) + light * sin(e)`, where e is the light's elevation in radians. A point over a line is
// given as metres from the body's centre, along `light` and then along `across`.
namespace earthrise::terrain {

/// Evenly spaced places on any line. They lie at whole multiples of a level's `cell_angle`, so that all who
/// look at the same ground at that level see the same heights.
struct Stretch {
  Stretch(int page_level, int64_t first_multiple, int count);

  int level;
  int64_t first;
  /// For each place, the sine and cosine of e.
  std::vector<glm::dvec2> places;
};

/// Receivers of shadow on a bundle of lines.
struct Swath {
  glm::dvec3 light{0};
  /// Of the middle line, and the radians by which the others are turned about the light.
  glm::dvec3 across{0};
  double half_turn = 0;
  /// The range of e.
  double back = 0;
  double front = 0;
  /// Radians in front that count as no distance, since the next tiles see that ground in full detail.
  double near = 0;
  /// The lowest receiver's height, and the body's radius along the lines.
  double lowest = 0;
  double radius = 0;

  [[nodiscard]] glm::dvec3 across_turned(double turn) const {
    return across * std::cos(turn) + glm::cross(light, across) * std::sin(turn);
  }
};

/// Radians by which `light` stands over the ground at `up`.
[[nodiscard]] inline double elevation_of(const glm::dvec3& light, const glm::dvec3& up) {
  return std::asin(std::clamp(glm::dot(light, up), -1.0, 1.0));
}

/// The tangent of the angle by which the light clears `blocker`, seen from `receiver`.
[[nodiscard]] inline double gap_over(glm::dvec2 blocker, glm::dvec2 receiver) {
  return (receiver.y - blocker.y) / std::max(blocker.x - receiver.x, 1e-6);
}

/// The ground in front of a swath that may leave it less than `sure_clearance`, nearest first. It starts at
/// `level`, and gets coarser with distance.
[[nodiscard]] std::vector<Stretch> stretches_ahead(ReliefReader& relief, const Swath& swath, int level);

/// Rises from 0 to 1 with e in front of a swath, and is 1 where the next coarser level takes over.
[[nodiscard]] double fade_to_coarser(const Swath& swath, int level, double elevation);

/// Fills `heights` with the surface at each place of a stretch, on one line.
void sample_stretch(ReliefReader& relief, const Stretch& stretch, const glm::dvec3& light,
                    const glm::dvec3& across, std::span<double> heights);

}  // namespace earthrise::terrain

#pragma once

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>

#include "scene/modelica/visual.h"

// A part's fields at any time.
namespace earthrise::scene::modelica {

/// The samples that make up one instant, with their weights.
struct Blend {
  /// The last sample that is not later.
  size_t before = 0;
  /// Of the way from that to the next.
  double share = 0;
  size_t first = 0;
  size_t count = 1;
  std::array<double, 4> weights{1};
};

[[nodiscard]] inline Blend only(size_t sample) { return {sample, 0, sample}; }
/// A cubic through the samples around that time, which never reaches across an event. At an event, it is the
/// state after.
[[nodiscard]] Blend blend_at(std::span<const double> times, double time);

/// As the file means them. They need not be finite.
struct Fields {
  glm::dquat world_from_object{1, 0, 0, 0};
  std::array<double, slot::count> scalars{};

  [[nodiscard]] glm::dvec3 three(size_t slot) const {
    return {scalars.at(slot), scalars.at(slot + 1), scalars.at(slot + 2)};
  }
};

[[nodiscard]] Fields fields_at(const Part& part, const Result& result, const Blend& blend);

}  // namespace earthrise::scene::modelica

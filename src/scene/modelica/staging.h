#pragma once

#include <functional>

#include "model/model.h"

// Where to stand to see a whole run. Metres, in the model's world frame.
namespace earthrise::scene::modelica {

/// The greatest dot product of each direction with any point that is drawn at any time.
using Reach = std::function<std::vector<double>(std::span<const glm::dvec3> directions)>;

/// Absent if nothing is drawn.
[[nodiscard]] std::optional<model::Box> box_around(const Reach& reach);

struct Lens {
  /// Degrees across.
  double fov = 40;
  /// Width over height.
  double aspect = 16.0 / 9;
};

struct Vantage {
  glm::dvec3 eye{0};
  glm::dvec3 focus{0};
};

/// It sees all within `reach`, from the broad side of `subject`: nearly face on if that is flat. `up` is
/// along y or z.
[[nodiscard]] Vantage vantage_of(const Reach& reach, const model::Box& subject, const glm::dvec3& up,
                                 const Lens& lens);

}  // namespace earthrise::scene::modelica

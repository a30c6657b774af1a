#pragma once

#include "geo/pose.h"

namespace earthrise::command {
class Rates;
}

// How a pose moves on by itself. Without a `body` it is a child's, in its parent's axes.
namespace earthrise::world {

/// As the schema describes them.
enum class Axes { local, planet, body };

/// As the schema describes them, in metres, degrees and seconds.
struct Rates {
  Axes axes = Axes::local;
  glm::dvec3 velocity{0};
  glm::dvec3 acceleration{0};
  glm::dvec3 turn{0};
  glm::dvec3 turn_acceleration{0};
  double retardation = 0;
  double top_speed = 0;
  bool holds_attitude = false;
  double blend = 0;

  [[nodiscard]] bool moves() const;
};

struct Reckoned {
  Pose pose;
  /// As they have become.
  Rates rates;
};

[[nodiscard]] Reckoned reckon(const Reckoned& start, double seconds, const Body* body);

/// In the frame of the pose.
[[nodiscard]] glm::dvec3 velocity_of(const Reckoned& state, const Body* body);

/// What is not given keeps its direction, though the axes change. Throws InputError.
[[nodiscard]] Rates rates_after(const Reckoned& state, const command::Rates& change, const Body* body);

}  // namespace earthrise::world

#pragma once

#include <span>

#include "features/emitters.h"
#include "geo/pose.h"

// Where particles are, in closed form from where they were born. Vectors are in the planet frame.
namespace earthrise::features {

/// Where something was at a time, in seconds.
struct Mark {
  double time = 0;
  Pose pose;
  /// Metres north and east that the air had drifted by then.
  glm::dvec2 air{0};
};

/// Oldest first, and never empty. Before the first, it moved as it did after that.
[[nodiscard]] Mark mark_at(std::span<const Mark> way, double time);

struct Medium {
  /// Columns: north and east.
  glm::dmat2x3 level;
  glm::dvec3 gravity;
  /// Without it there is no drag, no wind and nothing rises.
  bool has_air = true;
};

struct Particle {
  glm::dvec3 position;
  /// Metres across, and radians.
  float size;
  float angle;
  /// As a screen shows it.
  glm::vec3 paint;
  float opacity;
  /// Candela per square metre.
  float glow;
  uint32_t seed;
};

/// Adds those that live at the time of the way's last mark.
void add_particles(std::vector<Particle>& particles, const Emitter& emitter, std::span<const Mark> way,
                   const Medium& medium, uint32_t seed);

}  // namespace earthrise::features

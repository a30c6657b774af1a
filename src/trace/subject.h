#pragma once

#include <functional>

#include "optics/view.h"
#include "world/snapshot.h"

// What the path tracer is given. An *offset* is metres from the eye along the planet's axes, and directions
// are unit vectors along the same.
namespace earthrise::trace {

/// An evenly bright disc in the sky.
struct Disc {
  glm::vec3 towards;
  /// Radians, above 0.
  float radius;
  /// Square to it.
  glm::vec3 lux;
  bool is_seen = true;
  /// If given, the eye sees it as a matte globe that is lit from there.
  std::optional<glm::vec3> lit_from{};
};

/// A point of light, which is not seen.
struct Lamp {
  glm::vec3 offset;
  /// Lux on a surface that faces it at an offset.
  std::function<glm::vec3(const glm::vec3&)> lux_at;
  /// The entity that it is on, if any. That casts no shadow from close by, where the lamp's housing is.
  const world::Entity* carrier = nullptr;
};

/// Candela per square metre in a direction. Empty for black.
using Surroundings = std::function<glm::vec3(const glm::vec3&)>;

struct Lighting {
  /// The first is the Sun, or what takes its place.
  std::vector<Disc> discs;
  std::vector<Lamp> lamps;
  /// What lights things from beyond them all, and what the eye sees there.
  Surroundings around;
  Surroundings backdrop;
};

/// An entity, and what its coat does to its materials.
struct Figure {
  const world::Entity* entity;
  /// Linear. It multiplies the model's colours, unless it replaces them.
  glm::vec3 colour{1};
  bool replaces_colour = false;
  float opacity = 1;
  /// Negative to leave the model's.
  float gloss = -1;
  bool is_seen = true;
  /// Otherwise it neither casts shadows nor lights anything, and is in no survey.
  bool meets_light = true;
};

/// How radiance becomes a picture.
struct Tone {
  /// The factor from candela per square metre to what the curve takes.
  double exposure = 1;
  /// The curve is that of a world with no planet.
  bool is_plain = false;
};

struct Subject {
  optics::View view;
  /// Null for none.
  const terrain::Ground* ground = nullptr;
  std::vector<Figure> figures;
  RunTime now{0};
  Lighting lighting;
  Tone tone;
};

}  // namespace earthrise::trace

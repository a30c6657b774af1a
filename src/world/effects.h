#pragma once

#include "features/particles.h"
#include "terrain/land/plan.h"
#include "world/course.h"

namespace earthrise::command {
class Entity;
}

// An entity's particles, downwash and wake. Metres.
namespace earthrise::world {

struct Entity;
struct Snapshot;

struct Downwash {
  double diameter = 10.8;
  /// 1 in a hover.
  double thrust = 1;
  /// Of the hub, in body axes.
  glm::dvec3 offset{0};
  std::optional<terrain::GroundKind> surface;
  bool is_on = true;
};

struct Wake {
  /// Seconds for which it shows.
  static constexpr double lifetime = 80;
  /// Length and beam.
  glm::dvec2 hull{42, 8};
  bool is_on = true;
};

struct Effects {
  std::vector<features::Emitter> emitters;
  std::optional<Downwash> downwash;
  std::optional<Wake> wake;
  /// Where it has been, for as long as anything that it left there lasts. A clamped entity's heights mean
  /// nothing.
  std::vector<features::Mark> marks;
  /// Its own at the last mark, if rates moved it.
  std::shared_ptr<const Course> course;

  /// Seconds: for which marks are kept, and between them.
  [[nodiscard]] double memory() const;
  [[nodiscard]] double stride() const { return std::max(memory() / 200, 0.02); }
};

/// What it was given, if the command says nothing of any. The built-in ship has a wake from the start. It may
/// read a texture, and throws InputError.
[[nodiscard]] std::shared_ptr<const Effects> effects_after(std::shared_ptr<const Effects> before,
                                                           const command::Entity& change, RunTime now);

/// An entity's marks, and those that lead from them to its present pose.
[[nodiscard]] std::vector<features::Mark> way_of(const Entity& entity, const Snapshot& world, RunTime now);

/// Its effects, with that way as their marks.
[[nodiscard]] std::shared_ptr<const Effects> with_marks_until(const Entity& entity, const Snapshot& world,
                                                              RunTime now);

}  // namespace earthrise::world

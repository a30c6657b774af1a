#pragma once

#include <span>

#include "model/forms/design.h"
#include "model/model.h"
#include "world/articulation.h"

namespace earthrise::command {
class Entity;
class Paint;
}  // namespace earthrise::command

// What commands say of shapes, of paint, and of traces.
namespace earthrise::world {

inline constexpr size_t most_points = 1 << 21;

struct Thing {
  model::Design design;
  /// Metres that a flow has run.
  Running travel;
};

/// Laid over all of a model's materials.
struct Coat {
  /// Linear. It multiplies a generated model's colours, and replaces any other's.
  std::optional<glm::vec3> colour;
  float opacity = 1;
  /// From 0, matte, to 1.
  std::optional<float> gloss;
};

struct Trail {
  /// Linear.
  glm::vec3 colour{0.85F, 0.1F, 0.03F};
  /// Metres.
  double width = 0.01;
  double length = 5;
  /// In the planet frame, oldest first. The line goes on to where the entity is, and is cut to its length.
  std::vector<glm::dvec3> points;
};

/// Metres.
struct Tracks {
  /// From one point to the next, at least.
  static constexpr double stride = 0.25;

  bool is_on = true;
  double gauge = 1.44;
  double width = 0.2;
  double length = 1000;
  /// Its points were taken from a clamped entity, so their heights mean nothing.
  bool is_clamped = false;
  /// Where the entity's origin has been in the planet frame, oldest first.
  std::vector<glm::dvec3> points;
  /// Along the way to the first of them.
  double forgotten = 0;
};

[[nodiscard]] glm::vec3 linear_of(const command::Paint& paint);

// These four give what they were given, if the command says nothing of it. They throw InputError.
[[nodiscard]] std::shared_ptr<const Thing> thing_after(std::shared_ptr<const Thing> before,
                                                       const command::Entity& change, RunTime now);
[[nodiscard]] Coat coat_after(Coat before, const command::Entity& change);
[[nodiscard]] std::shared_ptr<const Trail> trail_after(std::shared_ptr<const Trail> before,
                                                       const command::Entity& change);
/// The built-in rover has them from the start.
[[nodiscard]] std::shared_ptr<const Tracks> tracks_after(std::shared_ptr<const Tracks> before,
                                                         const command::Entity& change);

// A design is left as it was if one of these throws InputError.
void set_size(model::Design& design, const glm::dvec3& size);
void set_points(model::Design& design, std::span<const double> numbers);
void set_values(model::Design& design, std::span<const double> numbers);
void set_point_colours(model::Design& design, std::span<const double> numbers);

/// In its own axes. `of_file` holds the model of one that is a file.
[[nodiscard]] model::Box bounds_of(const model::Design& design, const model::Box& of_file);

/// With more points, unless that is one and near the last.
[[nodiscard]] std::shared_ptr<const Trail> extended(std::shared_ptr<const Trail> trail,
                                                    const glm::dvec3& point);
[[nodiscard]] std::shared_ptr<const Tracks> extended(std::shared_ptr<const Tracks> tracks,
                                                     std::span<const glm::dvec3> more, bool is_clamped);

}  // namespace earthrise::world

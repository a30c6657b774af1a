#pragma once

#include "geo/pose.h"
#include "terrain/ground.h"

namespace earthrise::command {
class LocalFrame;
}

namespace earthrise::world {

/// The flat Cartesian frame in which simulations place things. A thing's *own axes* are those that its
/// `turn` takes into it. Unturned, a model stands upright in them, and faces x.
struct LocalFrame {
  /// All that has been said of it. Never null.
  std::shared_ptr<const command::LocalFrame> words;
  /// Its axes, in the planet frame.
  Pose pose;
  /// One of its axes, or the opposite of one.
  glm::dvec3 up{0, 0, 1};
  glm::dquat own_from_body{1, 0, 0, 0};

  // With no planet.
  /// Metres between the grid's lines; 0 for no grid. Absent: they suit the distance.
  std::optional<double> grid;
  /// Of the grid, along `up`.
  double floor = 0;
  /// Linear, as the screen shows it. Absent: the usual backdrop.
  std::optional<glm::vec3> background;
  /// Lux.
  double illuminance = 1000;

  /// Between a thing's own axes in this frame, and its body axes in the planet's.
  [[nodiscard]] Pose to_planet(const Pose& local) const {
    return {pose.to_parent(local.position), pose.parent_from_body * local.parent_from_body * own_from_body};
  }
  [[nodiscard]] Pose to_local(const Pose& body) const {
    return {direction_of(body.position - pose.position),
            glm::conjugate(pose.parent_from_body) * body.parent_from_body * glm::conjugate(own_from_body)};
  }
  [[nodiscard]] glm::dvec3 direction_of(const glm::dvec3& in_planet) const {
    return glm::conjugate(pose.parent_from_body) * in_planet;
  }
  /// An eye at a point, turned from north as an aircraft is. North is to the left of x, unless a heading
  /// moved x.
  [[nodiscard]] Pose eye_at(const glm::dvec3& point, const Attitude& attitude, const Body& body) const;
};

/// `before` may be null. It may read from disk. Throws InputError.
[[nodiscard]] std::shared_ptr<const LocalFrame> frame_after(const LocalFrame* before,
                                                            const command::LocalFrame& change,
                                                            const terrain::Ground& ground, bool has_planet);

}  // namespace earthrise::world

#pragma once

#include "optics/lens.h"
#include "world/views.h"

// The cameras that a scene or a client sets up. A viewer shows all of them at once.
namespace earthrise::world {

inline constexpr size_t most_cameras = 16;

/// `before` may be null. Throws InputError.
[[nodiscard]] std::shared_ptr<const Views> views_after(const Views* before, const command::Camera& change);

/// One camera's part of the picture.
struct Pane {
  Pose eye;
  /// What it looks at, in the planet frame.
  glm::dvec3 focus{0};
  /// Degrees across; absent for the viewer's own.
  std::optional<double> fov;
  /// Left, top, width and height, as shares of the picture.
  glm::dvec4 viewport{0, 0, 1, 1};
  /// In place of `fov`.
  std::optional<optics::Lens> lens{};
  std::string name{};
};

/// From back to front: those that share the picture, and then those with viewports. A camera whose entity is
/// not placed stands as if that were at the local frame's origin. Parts are as at `time`.
[[nodiscard]] std::vector<Pane> panes_of(const Snapshot& world, RunTime time = {});

/// Of any camera, hidden or not.
[[nodiscard]] std::optional<Pane> pane_named(const Snapshot& world, const std::string& name, RunTime time);

/// At a place in the planet frame, also if there is no planet.
[[nodiscard]] glm::dvec3 up_in(const Snapshot& world, const glm::dvec3& position);

/// Level, unless it looks straight along `up`. All are in the planet frame.
[[nodiscard]] Pose looking_at(const glm::dvec3& eye, const glm::dvec3& focus, const glm::dvec3& up,
                              const glm::dvec3& north);

}  // namespace earthrise::world

#pragma once

#include "runtime/first_view.h"
#include "runtime/ground_probe.h"

namespace earthrise::runtime {

/// A live viewer's own eye: its camera, and the entity that the camera follows. For the frame thread.
class Eye {
 public:
  Eye(const Setup& setup, const world::Snapshot& snapshot, Log& log);

  /// Advances by `dt` seconds.
  void update(const world::Snapshot& snapshot, const UserInput& input, double dt);
  /// The same in a replay, or with the world's own cameras. Until the user takes the camera, the eye is
  /// exactly where `render` puts it.
  void update(const world::Snapshot& snapshot, const Shot& shot, const UserInput& input, double dt);
  void follow(size_t entity);
  void set_mode(ui::CameraMode mode);
  void set_aside(double tangent) { camera_.set_aside(tangent); }
  void toggle_headlamp() { has_lamp_on_ = !has_lamp_on_; }

  [[nodiscard]] const Pose& pose() const { return pose_; }
  [[nodiscard]] const glm::dvec3& velocity() const { return velocity_; }
  [[nodiscard]] ui::CameraMode mode() const { return camera_.mode(); }
  /// It walks, with its headlamp on.
  [[nodiscard]] bool shines() const { return has_lamp_on_ && mode() == ui::CameraMode::walk; }
  /// A position in the snapshot's entities.
  [[nodiscard]] std::optional<size_t> followed() const { return followed_; }
  /// The id of the entity that the eye sits in.
  [[nodiscard]] std::optional<uint32_t> inside() const { return inside_; }
  /// The world's time, or else a well-lit hour, which is chosen anew when the eye is taken far away.
  [[nodiscard]] Utc utc(const world::Snapshot& snapshot, RunTime now);

 private:
  [[nodiscard]] ui::Subject subject(const world::Entity& entity) const;
  /// Null while it is not placed.
  const world::Entity* find_followed(const world::Snapshot& snapshot, bool wants_next);
  /// Above the ellipsoid, as last looked up.
  [[nodiscard]] double ground_under(const world::Snapshot& snapshot, bool walks);

  Body body_;
  /// The number of the host's view that the cockpit camera takes.
  int view_;
  double eye_height_;
  bool has_lamp_on_;
  Pose pose_;
  glm::dvec3 velocity_{0};
  std::optional<size_t> followed_;
  std::optional<uint32_t> inside_;
  /// The main entity, if the eye orbits the bulk of its model instead of its origin.
  std::optional<uint32_t> exhibit_;
  model::Box bulk_;
  /// What it orbits while it follows no entity; absent for the ground.
  std::optional<ui::Subject> pivot_;
  bool carried_ = false;
  bool is_taken_ = false;
  ui::ChaseView chase_;
  Utc well_lit_;
  /// The direction from the planet's centre for which that hour was chosen.
  glm::dvec3 lit_place_;
  ui::Camera camera_;
  GroundProbe probe_;
};

}  // namespace earthrise::runtime

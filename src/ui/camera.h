#pragma once

#include <optional>

#include "core/input.h"
#include "geo/pose.h"

namespace earthrise::ui {

/// In the order of the keys 1 to 5.
enum class CameraMode { cockpit, chase, orbit, free, walk };

/// Metres over the ground, of someone who stands.
inline constexpr double usual_eye_height = 1.7;

/// How near a camera may come to what it follows, in radii.
inline constexpr double closest_distance = 1.2;

/// The entity that a camera follows.
struct Subject {
  Pose pose;
  /// The pilot's eye, in body axes.
  glm::dvec3 eye{0};
  /// Of a sphere about the entity's origin that holds its model, in metres.
  double radius = 0;
  /// What the orbit camera circles, in body axes. `radius` is then about this.
  glm::dvec3 centre{0};
};

/// Where the chase camera keeps station.
struct ChaseView {
  /// Its heading counts from the subject's.
  Attitude look{24, -10};
  /// In radii of the subject.
  double distance = 4;
};

/// Whether it moves a camera, or chooses one or its subject.
[[nodiscard]] bool works_camera(const UserInput& input);

/// Turns a viewer's mouse and keys into an eye pose in the planet frame. Without input, the pose is a
/// function of the subject's pose and the ground alone, with no lag. For one thread.
class Camera {
 public:
  Camera(const Body& body, CameraMode mode, const Pose& pose, const ChaseView& chase = {});

  /// Advances by `dt` seconds. `ground_height` is the height above the ellipsoid of the surface under the
  /// last eye. With no subject, the cockpit and chase cameras move as the free one does, until a subject
  /// comes.
  Pose update(const UserInput& input, double dt, const std::optional<Subject>& subject, double ground_height);

  [[nodiscard]] CameraMode mode() const { return mode_; }
  /// The free, orbit and walking cameras start from where the eye is. Choosing cockpit or chase resets their
  /// view.
  void set_mode(CameraMode mode);
  /// The orbit camera keeps its subject right of the picture's middle, by this tangent.
  void set_aside(double tangent) { aside_ = tangent; }
  /// Metres a second for the free camera, in place of a speed that suits its height.
  void set_pace(double speed) { pace_ = speed; }
  /// For the walking camera.
  void set_eye_height(double metres) { eye_height_ = metres; }

 private:
  /// The eye looks at `centre` from `distance` metres, along `look`.
  struct Orbit {
    glm::dvec3 centre;
    Attitude look;
    double distance;
    bool about_subject;
  };

  Pose cockpit(const UserInput& input, const Subject& subject);
  Pose chase(const UserInput& input, const Subject& subject, double ground_height);
  Pose orbit(const UserInput& input, const std::optional<Subject>& subject, double ground_height);
  Pose fly(const UserInput& input, double dt, double ground_height);
  Pose walk(const UserInput& input, double dt, double ground_height);
  /// The eye after a level step, in metres north and east, at a height and with a look.
  [[nodiscard]] Pose stepped(glm::dvec2 step, double height, const Attitude& look) const;

  Body body_;
  CameraMode mode_;
  Pose pose_;
  ChaseView chase_;
  Attitude head_;
  double chase_zoom_ = 1;
  double speed_scale_ = 1;
  double stride_ = 1;
  double eye_height_ = usual_eye_height;
  double aside_ = 0;
  std::optional<double> pace_;
  std::optional<Orbit> orbit_;
};

}  // namespace earthrise::ui

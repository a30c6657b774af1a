#pragma once

#include "runtime/setup.h"
#include "world/cameras.h"

// Where to look, and when, if the user does not say.
namespace earthrise::runtime {

/// The height of the ground for a camera, where there is no planet.
inline constexpr double no_ground = -1e6;

[[nodiscard]] ui::Subject subject_of(const world::Entity& entity);

/// What the cockpit camera sits in.
struct Seat {
  const world::Entity* entity;
  /// Its pose and its eye are those of the host's view, if there is one.
  ui::Subject subject;
};

/// Whether the eye is in the entity, whose model is then not drawn. A host's view may be behind it, to watch
/// it.
[[nodiscard]] bool is_inside(const Seat& seat);

/// The host's view of this number, or else the main aircraft; absent until either is placed.
[[nodiscard]] std::optional<Seat> seat_in(const world::Snapshot& snapshot, int view);

/// The entity that is chased for want of a main aircraft, if a chase or an orbit is wanted; or null.
[[nodiscard]] const world::Entity* stand_in_for(const Setup& setup, const world::Snapshot& snapshot);

/// Where the eye is, and what it follows.
struct Shot {
  Pose eye;
  ui::CameraMode mode = ui::CameraMode::free;
  /// The ids of entities: the one that it follows, or would at a key; and the one that it sits in.
  std::optional<uint32_t> followed;
  std::optional<uint32_t> inside;
  /// The eye's own part of the picture, if it is a `local_shot`; and those of the world's other cameras.
  std::optional<world::Pane> pane{};
  std::vector<world::Pane> insets{};
};

/// By the world's cameras, or else of all that is in its local frame. Absent if the user gave a camera, or
/// the eye belongs in an aircraft or over the data. It reads nothing.
[[nodiscard]] std::optional<Shot> local_shot(const Setup& setup, const world::Snapshot& snapshot,
                                             RunTime time);
/// The cameras that are drawn over any other shot than that.
[[nodiscard]] std::vector<world::Pane> insets_of(const Setup& setup, const world::Snapshot& snapshot,
                                                 RunTime time);
/// What to tell the user if the display names a camera that the world lacks; otherwise empty.
[[nodiscard]] std::string missing_camera(const Setup& setup, const world::Snapshot& snapshot);
/// Gives a display with no size that of the one camera that fills it, if that is calibrated.
void take_size_of_camera(Setup& setup, const world::Views* views);

/// Chooses the view that `first_view` does, for any number of snapshots. It searches each ground only once.
class Director {
 public:
  explicit Director(bool hurried) : hurried_(hurried) {}

  [[nodiscard]] Shot shot_of(const Setup& setup, const world::Snapshot& snapshot, RunTime time = {});

 private:
  [[nodiscard]] Shot shot_of_planet(const Setup& setup, const world::Snapshot& snapshot);

  bool hurried_;
  std::map<std::shared_ptr<const terrain::Ground>, Pose> views_of_data_;
};

/// The user's camera, or else the main aircraft's, or else a good view of the data. It reads rasters; if
/// `hurried`, only a little of a large one.
[[nodiscard]] Pose first_view(const Setup& setup, const world::Snapshot& snapshot, bool hurried);

/// A well-lit hour for the place. It is the same whichever way the eye looks, and for eyes near each other.
[[nodiscard]] Utc default_time(const Body& body, const glm::dvec3& eye);

/// For the pose from `first_view`. Only a view of our own choosing is lit to suit its direction.
[[nodiscard]] Utc first_time(const Setup& setup, const world::Snapshot& snapshot, const Pose& eye);

}  // namespace earthrise::runtime

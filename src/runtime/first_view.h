#pragma once

#include "runtime/setup.h"

// Where to look, and when, if the user does not say.
namespace earthrise::runtime {

[[nodiscard]] ui::Subject subject_of(const world::Entity& entity);

/// The user's camera, or else the main aircraft's, or else a good view of the data. It reads rasters; if
/// `hurried`, only a little of a large one.
[[nodiscard]] Pose first_view(const Setup& setup, const world::Snapshot& snapshot, bool hurried);

/// A well-lit hour for the place. It is the same whichever way the eye looks, and for eyes near each other.
[[nodiscard]] Utc default_time(const Body& body, const glm::dvec3& eye);

/// For the pose from `first_view`. Only a view of our own choosing is lit to suit its direction.
[[nodiscard]] Utc first_time(const Setup& setup, const world::Snapshot& snapshot, const Pose& eye);

}  // namespace earthrise::runtime

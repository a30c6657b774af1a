#pragma once

#include "bounce/errands.h"
#include "bounce/lamp.h"
#include "bounce/props.h"
#include "render/shading/outlook.h"

// What the parts of `Bounces` share.
namespace earthrise::render {

/// What one view asks about. Nothing here depends on where the eye looks.
struct Company {
  /// The world's own entities that are shown and have triangles: no pieces of databases, and no traces.
  std::vector<const world::Entity*> entities;
  /// The id of the one that the eye is in.
  std::optional<uint32_t> hidden;
};

/// What workers use, and the workers: one for what each frame may ask anew, and some for what takes seconds.
struct BounceWorkshop {
  Log& log;
  /// Slow work yields to other threads.
  bool live;
  bounce::Shells shells{};
  std::stop_source stop{};
  std::optional<WorkQueue> quick{std::in_place, 1};
  std::optional<WorkQueue> slow{std::in_place, 2};
};

/// It is opaque, and keeps its shape for long enough to be worth a tree.
[[nodiscard]] bool is_prop(const world::Entity& entity);
/// In metres from `origin`, along the axes of that pose.
[[nodiscard]] bounce::Prop prop_of(const world::Entity& entity, const Pose& origin);
/// Up to `most` of those within `range` metres of a point, nearest first; about that point in the planet's
/// axes.
[[nodiscard]] std::vector<bounce::Prop> props_near(const Company& company, const glm::dvec3& point,
                                                   double range, size_t most,
                                                   const world::Entity* first = nullptr);

/// One of the local lights, at the origin. It gets a `housing` of so many metres if it is on a model.
[[nodiscard]] bounce::Lamp lamp_from(const LitLights& lit, uint32_t index, float housing);

/// A unit vector towards the key light, which unlike the outlook's own is the same for every eye.
[[nodiscard]] glm::dvec3 key_from(const Outlook& outlook, const glm::dvec3& place);

/// To a multiple of a power of two, and never to -0, so that a question stays the same while things barely
/// move.
template <class Numbers>
[[nodiscard]] Numbers rounded_to(const Numbers& numbers, double step) {
  return glm::round(numbers / step) * step + 0.0;
}

struct Ranked {
  size_t index;
  double distance;
  float share = 1;
};

/// Leaves the `most` that are nearest, and nearer than `limit`. Each fades out before it would lose its
/// place.
void keep_nearest(std::vector<Ranked>& ranked, size_t most, double limit);

}  // namespace earthrise::render

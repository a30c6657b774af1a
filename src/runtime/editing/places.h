#pragma once

#include <span>

#include "command/schema.pb.h"
#include "optics/view.h"
#include "world/snapshot.h"

// Between positions in the planet frame and what the user reads and writes.
namespace earthrise::runtime {

/// Latitude, longitude and height above sea level; with no planet, x, y and z.
[[nodiscard]] glm::dvec3 numbers_of_place(const world::Snapshot& world, const glm::dvec3& position);
/// Above sea level, or along the local frame's up.
[[nodiscard]] double height_of_place(const world::Snapshot& world, const glm::dvec3& position);
[[nodiscard]] Attitude attitude_in(const world::Snapshot& world, const Pose& pose);

/// These set `pos`, or with no planet `at`; and `rot`. They round to about a millimetre.
void put_place(google::protobuf::Message& words, const world::Snapshot& world, const glm::dvec3& position);
void put_attitude(google::protobuf::Message& words, const Attitude& attitude);

/// What the user sees in the main window.
struct Sight {
  std::shared_ptr<const world::Snapshot> world;
  RunTime time{0};
  optics::View view;
  /// The view's top left pixel.
  glm::dvec2 corner{0};
  /// The id of the entity that the eye is in.
  std::optional<uint32_t> inside{};

  [[nodiscard]] glm::dvec3 ray_through(glm::dvec2 pixel) const {
    return optics::ray_through(view, pixel.x - corner.x, pixel.y - corner.y);
  }
  /// The place among these of the nearest that is drawn within a finger's width of a pixel.
  [[nodiscard]] std::optional<size_t> nearest_to(glm::dvec2 pixel,
                                                 std::span<const glm::dvec3> positions) const;
};

}  // namespace earthrise::runtime

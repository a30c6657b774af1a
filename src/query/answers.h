#pragma once

#include "query/rays.h"

// What the command line, a viewer and Python must answer alike.
namespace earthrise::world {
struct LocalFrame;
}

namespace earthrise::query {

/// An end of a line of sight, in the planet frame, from a height above sea level. One that was rounded to lie
/// on the ground or the sea is lifted clear of it.
[[nodiscard]] glm::dvec3 end_of_sight(const Scene& scene, const LatLon& where, double height);

// These two throw InputError if there is no planet, or no such place on it.
/// Of the solid ground, above sea level.
[[nodiscard]] double height_at(const Scene& scene, const LatLon& where);
/// To what blocks a line, or NaN. Each end is latitude, longitude and height above sea level.
[[nodiscard]] double range_along(const Scene& scene, std::span<const double, 6> ends);

/// In the local frame.
struct Contact {
  bool is_hit = false;
  /// Absent for the ground.
  std::optional<uint32_t> entity;
  /// For a miss, the ray's length.
  double distance = 0;
  glm::dvec3 point{0};
  glm::dvec3 normal{0};
  /// Of the surface there.
  glm::dvec3 velocity{0};
};

/// `ray` is in that frame, and its mask 0 means all. Throws InputError if it is impossible.
[[nodiscard]] Contact contact_along(const Scene& scene, const world::LocalFrame& frame, const Segment& ray);

}  // namespace earthrise::query

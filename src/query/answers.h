#pragma once

#include "query/rays.h"

// What the command line, a viewer and Python must answer alike.
namespace earthrise::query {

/// An end of a line of sight, in the planet frame, from a height above sea level. One that was rounded to lie
/// on the ground or the sea is lifted clear of it.
[[nodiscard]] glm::dvec3 end_of_sight(const Scene& scene, const LatLon& where, double height);

/// Of the surface that was hit, in the planet frame. What is carried moves with its carrier.
[[nodiscard]] glm::dvec3 velocity_of(const Hit& hit, const world::Snapshot& world);

}  // namespace earthrise::query

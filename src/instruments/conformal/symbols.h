#pragma once

#include "instruments/conformal/projector.h"
#include "instruments/flat/faces.h"

// What is drawn over a view of the world, in step with it.
namespace earthrise::instruments {

/// Degrees across a head-up display, or synthetic vision.
[[nodiscard]] double fov_of(const Overlay& words);

/// Along an entity's x axis, from its pilot's eye.
[[nodiscard]] optics::View view_from(const world::Entity& entity, double fov, glm::ivec2 size);

/// As at infinity, about the entity's x axis. Over synthetic vision it is plainer.
void draw_head_up(const Face& face, const Projector& projector, const world::Entity& entity);

/// Of each runway's pavement, in the planet frame.
[[nodiscard]] std::vector<std::array<glm::dvec3, 4>> runway_corners(const world::Snapshot& world);

/// With its control points.
void draw_route(const Projector& projector, const world::Route& route);

}  // namespace earthrise::instruments

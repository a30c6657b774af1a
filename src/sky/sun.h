#pragma once

#include "core/utc.h"
#include "geo/body.h"

namespace earthrise::sky {

/// The Sun as seen from a body's centre.
struct Sun {
  /// A unit vector in the planet frame; apparent, without refraction.
  glm::dvec3 direction;
  /// Metres.
  double distance;
};

/// Good to 0.02 degrees, and cheap enough for every frame. Safe from any thread.
[[nodiscard]] Sun sun_from(BodyKind body, Utc utc);

/// An instant of 2026 at which a view along `heading_degrees` is lit as a photographer would wish: from the
/// side and a little behind, with the Sun low enough to show relief. On the Earth it is in the local summer.
[[nodiscard]] Utc well_lit_time(BodyKind body, const LatLon& where, double heading_degrees);

}  // namespace earthrise::sky

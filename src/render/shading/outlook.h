#pragma once

#include <map>

#include "bounce/probes.h"
#include "optics/view.h"
#include "render/lights/gather.h"
#include "render/weather/local_weather.h"
#include "sky/daylight.h"
#include "world/snapshot.h"

namespace earthrise::render {

/// What bounces onto one entity. Its pointers last for the frame.
struct BouncedLight {
  /// Drawn in place of its model; may be null. It holds only hollows unless it is baked.
  const model::Model* lit = nullptr;
  bool is_baked = false;
  const bounce::GroundLight* ground = nullptr;
  /// How far each has faded in.
  float lit_share = 0;
  float ground_share = 0;
};

/// One view of the world at one instant, and the light around its eye. Only `view` depends on where the eye
/// looks.
struct Outlook {
  const world::Snapshot& world;
  const sky::Heavens& heavens;
  const sky::Atmosphere& atmosphere;
  /// With its guard band.
  optics::View view;
  Geodetic place;
  sky::Daylight daylight;
  /// The factor from candela per square metre to what the tone curve takes.
  double exposure = 1;
  /// Lux on every side of every surface.
  glm::dvec3 ambient{0};
  /// The share of the key light's disc that the terrain leaves in sight of the eye.
  double key_at_eye = 1;
  /// For flashing lights.
  RunTime now{0};
  LitLights lights;
  /// The world's frame if it has no planet, and otherwise null.
  const world::LocalFrame* studio = nullptr;
  /// Of the world's entities that have any.
  std::map<const world::Entity*, BouncedLight> bounced{};
  LocalWeather weather{};
};

/// `suited` is the exposure that suits the light.
[[nodiscard]] double exposure_for(const world::Exposure& setting, double suited);

/// `clearance_at_eye` gives the degrees by which the key light stands over the terrain's skyline. It gets an
/// outlook that has no exposure yet.
[[nodiscard]] Outlook outlook_of(const world::Snapshot& world, const sky::Heavens& heavens,
                                 const sky::Atmosphere& atmosphere, const optics::View& view, RunTime now,
                                 const std::function<double(const Outlook&)>& clearance_at_eye);

/// False if the fill light could change no pixel.
[[nodiscard]] bool needs_fill_light(const Outlook& outlook);

}  // namespace earthrise::render

#pragma once

#include "core/luminance.h"
#include "sky/atmosphere.h"
#include "sky/ephemeris.h"

namespace earthrise::sky {

/// Lux on the Earth from the stars, the airglow and the glow of towns.
inline constexpr glm::dvec3 night_glow{0.006, 0.008, 0.012};

/// A disc in the sky, as seen from some place.
struct Luminary {
  glm::dvec3 direction;
  /// Radians.
  double radius;
  /// Lux square to it, above any air, less what an eclipse takes.
  glm::dvec3 illuminance;
};

/// The natural light around a place. It varies continuously with the place and the time.
struct Daylight {
  Luminary sun;
  Luminary companion;
  /// The *key* light is shaded and casts shadows, and the other only adds to the ambient light. It is the Sun
  /// as long as that could reach anything in sight.
  bool sun_is_key;
  /// The share of the key light that is shaded so. The rest is ambient too, which hides the change of keys.
  double directness;

  [[nodiscard]] const Luminary& key() const { return sun_is_key ? sun : companion; }
  [[nodiscard]] const Luminary& fill() const { return sun_is_key ? companion : sun; }
};

/// Radians of a direction above the horizon of a smooth planet, which dips as the eye climbs.
[[nodiscard]] double above_horizon(const Body& body, const Geodetic& eye, const glm::dvec3& direction);

/// Lux square to the Sun, `distance` metres from it.
[[nodiscard]] double solar_illuminance(double distance);

/// Lux square to the Moon, `distance` metres from it, at a phase angle in radians.
[[nodiscard]] glm::dvec3 uneclipsed_moonlight(double phase, double distance);

/// The share of the Sun's disc that the companion leaves in sight from a position in the planet frame.
[[nodiscard]] double uneclipsed_share(BodyKind body, const Heavens& heavens, const glm::dvec3& position);

[[nodiscard]] Daylight daylight_at(const Body& body, const Heavens& heavens, const glm::dvec3& position);

}  // namespace earthrise::sky

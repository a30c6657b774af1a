#pragma once

#include "sky/ephemeris.h"

// The sky from analytic series, which need no files. Safe from any thread.
namespace earthrise::sky {

inline constexpr double seconds_from_1970_to_j2000 = 946728000;

/// Metres, and metres a second, along ICRS axes.
struct Motion {
  glm::dvec3 position{0};
  glm::dvec3 velocity{0};
};

/// With light time and aberration to first order, which is good to 0.01 arcseconds. Both move about the Sun
/// or the solar system's barycentre.
[[nodiscard]] glm::dvec3 apparent_place(const Motion& target, const Motion& observer);

/// Apparent, in metres from a body's centre along ICRS axes.
struct Places {
  glm::dvec3 sun;
  glm::dvec3 companion;
};

/// Terrestrial Time less UTC, in seconds.
[[nodiscard]] double tt_minus_utc(Utc utc);

/// From ICRS axes. UTC stands in for UT1, and the Moon's frame is within 0.005 degrees of MOON_ME.
[[nodiscard]] glm::dmat3 series_orientation(BodyKind body, Utc utc);

[[nodiscard]] Places series_places(BodyKind body, Utc utc);
[[nodiscard]] Heavens series_heavens(BodyKind body, Utc utc);

/// `series_heavens(...).sun` to some arcseconds, at a small part of its cost.
[[nodiscard]] glm::dvec3 rough_sun(BodyKind body, Utc utc);

[[nodiscard]] constexpr BodyKind companion_of(BodyKind body) {
  return body == BodyKind::earth ? BodyKind::moon : BodyKind::earth;
}

[[nodiscard]] Heavens make_heavens(const Places& places, const glm::dmat3& planet_from_celestial,
                                   const glm::dmat3& companion_from_celestial);

}  // namespace earthrise::sky

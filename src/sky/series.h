#pragma once

#include "sky/ephemeris.h"

// The sky from analytic series, which need no files. Safe from any thread.
namespace earthrise::sky {

inline constexpr double seconds_from_1970_to_j2000 = 946728000;

/// Terrestrial Time less UTC, in seconds.
[[nodiscard]] double tt_minus_utc(Utc utc);

/// From ICRS axes. UTC stands in for UT1, and the Moon's frame is within 0.005 degrees of MOON_ME.
[[nodiscard]] glm::dmat3 series_orientation(BodyKind body, Utc utc);

[[nodiscard]] Heavens series_heavens(BodyKind body, Utc utc);

/// `series_heavens(...).sun` to some arcseconds, at a small part of its cost.
[[nodiscard]] glm::dvec3 rough_sun(BodyKind body, Utc utc);

[[nodiscard]] constexpr BodyKind companion_of(BodyKind body) {
  return body == BodyKind::earth ? BodyKind::moon : BodyKind::earth;
}

/// From apparent places along ICRS axes, and each body's turn from those axes.
[[nodiscard]] Heavens make_heavens(const glm::dvec3& sun, const glm::dvec3& companion,
                                   const glm::dmat3& planet_from_celestial,
                                   const glm::dmat3& companion_from_celestial);

}  // namespace earthrise::sky

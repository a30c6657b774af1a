#include "sky/series.h"

#include <erfa.h>
#include <erfam.h>

#include <array>
#include <cmath>
#include <glm/gtc/type_ptr.hpp>

namespace earthrise::sky {
namespace {

constexpr double moon_share_of_mass = 1 / 82.30057;

/// Days since J2000, in UTC and in Terrestrial Time.
struct Epoch {
  double ut;
  double tt;
};

Epoch epoch_of(Utc utc) {
  const double ut = (utc.seconds - seconds_from_1970_to_j2000) / ERFA_DAYSEC;
  return {ut, ut + tt_minus_utc(utc) / ERFA_DAYSEC};
}

glm::dmat3 earth_from_celestial(const Epoch& epoch) {
  double rows[3][3];
  eraC2t00b(ERFA_DJ00, epoch.tt, ERFA_DJ00, epoch.ut, 0, 0, rows);
  return glm::transpose(
      glm::dmat3(glm::make_vec3(rows[0]), glm::make_vec3(rows[1]), glm::make_vec3(rows[2])));
}

// Archinal et al. 2011, "Report of the IAU Working Group on Cartographic Coordinates and Rotational Elements:
// 2009", table 2. Degrees and days.
glm::dmat3 moon_from_celestial(const Epoch& epoch) {
  struct Term {
    double phase, rate, right_ascension, declination, meridian;
  };
  static constexpr std::array<Term, 13> terms{{{125.045, -0.0529921, -3.8787, 1.5419, 3.5610},
                                               {250.089, -0.1059842, -0.1204, 0.0239, 0.1208},
                                               {260.008, 13.0120009, 0.0700, -0.0278, -0.0642},
                                               {176.625, 13.3407154, -0.0172, 0.0068, 0.0158},
                                               {357.529, 0.9856003, 0, 0, 0.0252},
                                               {311.589, 26.4057084, 0.0072, -0.0029, -0.0066},
                                               {134.963, 13.0649930, 0, 0.0009, -0.0047},
                                               {276.617, 0.3287146, 0, 0, -0.0046},
                                               {34.226, 1.7484877, 0, 0, 0.0028},
                                               {15.134, -0.1589763, -0.0052, 0.0008, 0.0052},
                                               {119.743, 0.0036096, 0, 0, 0.0040},
                                               {239.961, 0.1643573, 0, 0, 0.0019},
                                               {25.053, 12.9590088, 0.0043, -0.0009, -0.0044}}};
  const double days = epoch.tt;
  double right_ascension = 269.9949 + 0.0031 * days / ERFA_DJC;
  double declination = 66.5392 + 0.0130 * days / ERFA_DJC;
  double meridian = 38.3213 + 13.17635815 * days - 1.4e-12 * days * days;
  for (const Term& term : terms) {
    const double angle = glm::radians(term.phase + term.rate * days);
    right_ascension += term.right_ascension * std::sin(angle);
    declination += term.declination * std::cos(angle);
    meridian += term.meridian * std::sin(angle);
  }
  const glm::dquat celestial_from_moon =
      glm::angleAxis(glm::radians(90 + right_ascension), glm::dvec3(0, 0, 1)) *
      glm::angleAxis(glm::radians(90 - declination), glm::dvec3(1, 0, 0)) *
      glm::angleAxis(glm::radians(meridian), glm::dvec3(0, 0, 1));
  return glm::mat3_cast(glm::conjugate(celestial_from_moon));
}

/// `centre` plus a share of the way from the Earth to the Moon, both in astronomical units and days.
Motion towards_moon(const double (&centre)[2][3], const double (&moon_from_earth)[2][3], double share) {
  const auto sum = [&](int row) {
    return (glm::make_vec3(centre[row]) + share * glm::make_vec3(moon_from_earth[row])) * astronomical_unit;
  };
  return {sum(0), sum(1) / ERFA_DAYSEC};
}

}  // namespace

glm::dvec3 apparent_place(const Motion& target, const Motion& observer) {
  const glm::dvec3 geometric = target.position - observer.position;
  const glm::dvec3 retarded = geometric - target.velocity * (glm::length(geometric) / ERFA_CMPS);
  return glm::normalize(glm::normalize(retarded) + observer.velocity / ERFA_CMPS) * glm::length(retarded);
}

double tt_minus_utc(Utc utc) {
  int year = 0;
  int month = 0;
  int day = 0;
  double fraction = 0;
  double leap_seconds = 0;
  const double days = (utc.seconds - seconds_from_1970_to_j2000) / ERFA_DAYSEC;
  if (eraJd2cal(ERFA_DJ00, days, &year, &month, &day, &fraction) == 0) {
    eraDat(year, month, day, fraction, &leap_seconds);
  }
  return leap_seconds + ERFA_TTMTAI;
}

glm::dmat3 series_orientation(BodyKind body, Utc utc) {
  const Epoch epoch = epoch_of(utc);
  return body == BodyKind::earth ? earth_from_celestial(epoch) : moon_from_celestial(epoch);
}

Places series_places(BodyKind body, Utc utc) {
  const Epoch epoch = epoch_of(utc);
  double earth_from_sun[2][3];
  double unused[2][3];
  double moon_from_earth[2][3];
  eraEpv00(ERFA_DJ00, epoch.tt, earth_from_sun, unused);
  eraMoon98(ERFA_DJ00, epoch.tt, moon_from_earth);
  const double share = body == BodyKind::earth ? 0 : 1;
  const Motion own = towards_moon(earth_from_sun, moon_from_earth, share);
  const Motion other = towards_moon(earth_from_sun, moon_from_earth, 1 - share);
  return {apparent_place({}, own), apparent_place(other, own)};
}

Heavens series_heavens(BodyKind body, Utc utc) {
  return make_heavens(series_places(body, utc), series_orientation(body, utc),
                      series_orientation(companion_of(body), utc));
}

glm::dvec3 rough_sun(BodyKind body, Utc utc) {
  const Epoch epoch = epoch_of(utc);
  double barycentre[2][3];
  double moon_from_earth[2][3];
  eraPlan94(ERFA_DJ00, epoch.tt, 3, barycentre);
  eraMoon98(ERFA_DJ00, epoch.tt, moon_from_earth);
  const double share = body == BodyKind::earth ? -moon_share_of_mass : 1 - moon_share_of_mass;
  return series_orientation(body, utc) * apparent_place({}, towards_moon(barycentre, moon_from_earth, share));
}

Heavens make_heavens(const Places& places, const glm::dmat3& planet_from_celestial,
                     const glm::dmat3& companion_from_celestial) {
  return {planet_from_celestial * places.sun,
          {planet_from_celestial * places.companion,
           glm::quat_cast(planet_from_celestial * glm::transpose(companion_from_celestial))},
          planet_from_celestial};
}

}  // namespace earthrise::sky

#include "sky/sun.h"

#include <erfa.h>
#include <erfam.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/gtc/type_ptr.hpp>
#include <vector>

#include "geo/pose.h"

namespace earthrise::sky {
namespace {

constexpr double seconds_from_1970_to_j2000 = 946728000;
constexpr double moon_share_of_mass = 1 / 82.30057;

/// Days since J2000, in UTC (which stands in for UT1) and in Terrestrial Time.
struct Epoch {
  double ut;
  double tt;
};

Epoch epoch_of(Utc utc) {
  const double ut = (utc.seconds - seconds_from_1970_to_j2000) / ERFA_DAYSEC;
  int year = 0;
  int month = 0;
  int day = 0;
  double fraction = 0;
  double leap_seconds = 0;
  if (eraJd2cal(ERFA_DJ00, ut, &year, &month, &day, &fraction) == 0) {
    eraDat(year, month, day, fraction, &leap_seconds);
  }
  return {ut, ut + (leap_seconds + ERFA_TTMTAI) / ERFA_DAYSEC};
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

/// The instants among which the best light is sought.
std::vector<Utc> candidate_times(BodyKind body, const LatLon& where) {
  constexpr double new_year = 1767225600;  // 2026
  std::vector<Utc> times;
  if (body == BodyKind::moon) {
    for (int hour = 0; hour < 365 * 24; hour += 5) times.push_back({new_year + hour * 3600.0});
    return times;
  }
  // The weeks after the solstice mirror those before it, so one side offers every choice.
  const int solstice = where.lat >= 0 ? 171 : 354;
  for (int day = solstice; day >= solstice - 60; day -= 10) {
    for (int minute = 0; minute < 24 * 60; minute += 10) {
      times.push_back({new_year + day * ERFA_DAYSEC + minute * 60.0});
    }
  }
  return times;
}

}  // namespace

// eraPlan94 places the Earth-Moon barycentre to some arcseconds, at a small part of the cost of eraEpv00.
Sun sun_from(BodyKind body, Utc utc) {
  const Epoch epoch = epoch_of(utc);
  double barycentre[2][3];
  double moon_from_earth[2][3];
  eraPlan94(ERFA_DJ00, epoch.tt, 3, barycentre);
  eraMoon98(ERFA_DJ00, epoch.tt, moon_from_earth);
  const double share = body == BodyKind::earth ? -moon_share_of_mass : 1 - moon_share_of_mass;
  const glm::dvec3 position = glm::make_vec3(barycentre[0]) + share * glm::make_vec3(moon_from_earth[0]);
  const glm::dvec3 velocity = glm::make_vec3(barycentre[1]) + share * glm::make_vec3(moon_from_earth[1]);
  const glm::dvec3 aberrated = glm::normalize(velocity / ERFA_DC - glm::normalize(position));
  const glm::dmat3 planet_from_celestial =
      body == BodyKind::earth ? earth_from_celestial(epoch) : moon_from_celestial(epoch);
  return {planet_from_celestial * aberrated, glm::length(position) * ERFA_DAU};
}

Utc well_lit_time(BodyKind body, const LatLon& where, double heading_degrees) {
  struct Light {
    Utc time;
    double elevation;
    /// Degrees to either side of the heading.
    double bearing;
  };
  const glm::dquat view_from_planet =
      glm::conjugate(planet_from_ned(where) * ned_from_body({heading_degrees}));
  std::vector<Light> lights;
  for (const Utc time : candidate_times(body, where)) {
    const glm::dvec3 sun = view_from_planet * sun_from(body, time).direction;
    lights.push_back({time, glm::degrees(std::atan2(-sun.z, std::hypot(sun.x, sun.y))),
                      glm::degrees(std::atan2(std::abs(sun.y), sun.x))});
  }
  const double highest = std::ranges::max(lights, {}, &Light::elevation).elevation;
  const double best_elevation = std::min(highest, body == BodyKind::earth ? 32.0 : 20.0);
  const double best_bearing = body == BodyKind::earth ? 115 : 100;
  const auto flaw = [&](const Light& light) {
    return std::hypot((light.elevation / best_elevation - 1) / 0.1, (light.bearing - best_bearing) / 40);
  };
  return std::ranges::min(lights, {}, flaw).time;
}

}  // namespace earthrise::sky

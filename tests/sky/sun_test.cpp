#include "sky/sun.h"

#include <algorithm>
#include <sstream>

#include "core/files.h"
#include "geo/pose.h"
#include "support/files.h"

namespace earthrise::sky {
namespace {

/// The offset from a place on the ground to the Sun, along north, east and down.
glm::dvec3 sun_in_ned(const Body& body, const LatLon& where, Utc utc) {
  const Sun sun = sun_from(body.kind, utc);
  return glm::conjugate(planet_from_ned(where)) *
         (sun.direction * sun.distance - to_planet(body, {where, 0}));
}

double elevation_of(const glm::dvec3& ned) { return glm::degrees(std::asin(-ned.z / glm::length(ned))); }

double degrees_off_heading(const glm::dvec3& ned, double heading) {
  return std::abs(std::remainder(glm::degrees(std::atan2(ned.y, ned.x)) - heading, 360));
}

TEST(Sun, AgreesWithSpiceAndSkyfieldOnBothBodies) {
  SKIP_WITHOUT_SHARED_DATA();
  std::string table = read_file(testing::shared_data("sky/directions.csv"));
  std::ranges::replace(table, ',', ' ');
  std::istringstream rows(table.substr(table.find('\n')));
  std::string utc, unused, body, target;
  LatLon where;
  Attitude look;
  double range_km = 0;
  int checked = 0;
  while (rows >> utc >> unused >> body >> unused >> where.lat >> where.lon >> target >> look.heading >>
         look.pitch >> range_km >> unused) {
    if (target != "sun") continue;
    const glm::dvec3 sun = sun_in_ned(body == "earth" ? earth : moon, where, parse_utc(utc).value());
    const glm::dvec3 expected = ned_from_body(look) * glm::dvec3(1, 0, 0);
    EXPECT_LT(glm::degrees(glm::distance(glm::normalize(sun), expected)), 0.01) << utc << " " << body;
    EXPECT_NEAR(glm::length(sun) / 1000 / range_km, 1, 1e-4);
    ++checked;
  }
  EXPECT_EQ(checked, 36);
}

TEST(Sun, StandsOverTheTropicAtTheJuneSolstice) {
  // The equation of time is -1.8 minutes on that day, so at noon the Sun is 0.45 degrees short of Greenwich.
  const LatLon under =
      lat_lon_of(sun_from(BodyKind::earth, parse_utc("2026-06-21T12:00:00Z").value()).direction);
  EXPECT_NEAR(under.lat, 23.437, 0.01);
  EXPECT_NEAR(under.lon, 0.45, 0.03);
}

TEST(WellLitTime, OnEarthTheSunIsModeratelyHighAndNeverAhead) {
  for (const LatLon& where : {LatLon{46.85, -121.76}, {0, 100}, {-44, 170}}) {
    for (const double heading : {0, 90, 200, 315}) {
      const Utc time = well_lit_time(BodyKind::earth, where, heading);
      const glm::dvec3 sun = sun_in_ned(earth, where, time);
      EXPECT_NEAR(elevation_of(sun), 32, 3);
      EXPECT_GT(degrees_off_heading(sun, heading), 75) << where.lat << ", " << heading;
      const double declination = lat_lon_of(sun_from(BodyKind::earth, time).direction).lat;
      EXPECT_GT(where.lat >= 0 ? declination : -declination, 10) << "not in summer";
    }
  }
}

TEST(WellLitTime, OnTheMoonTheSunIsLow) {
  const LatLon apollo_17{20.19, 30.77};
  const glm::dvec3 sun = sun_in_ned(moon, apollo_17, well_lit_time(BodyKind::moon, apollo_17, 0));
  EXPECT_NEAR(elevation_of(sun), 20, 2);
  EXPECT_NEAR(degrees_off_heading(sun, 0), 100, 10);
}

TEST(WellLitTime, AtAPoleTheSunIsAsHighAsTheTiltAllowsAndToTheSide) {
  for (const auto& [body, tilt] : {std::pair(earth, 23.44), std::pair(moon, 1.54)}) {
    const glm::dvec3 sun = sun_in_ned(body, {-90, 0}, well_lit_time(body.kind, {-90, 0}, 40));
    EXPECT_NEAR(elevation_of(sun), tilt, 0.1);
    EXPECT_NEAR(degrees_off_heading(sun, 40), 105, 20);
  }
}

}  // namespace
}  // namespace earthrise::sky

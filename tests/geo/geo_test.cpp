#include <gtest/gtest.h>
#include <proj.h>

#include <memory>
#include <random>

#include "geo/planet.h"
#include "geo/pose.h"

namespace earthrise {
namespace {

/// A PROJ operation that takes longitude, latitude and height.
class ProjOperation {
 public:
  explicit ProjOperation(const char* definition)
      : operation_(proj_create(nullptr, definition), proj_destroy) {}

  glm::dvec3 operator()(const Geodetic& place) const {
    const PJ_COORD in = proj_coord(proj_torad(place.where.lon), proj_torad(place.where.lat), place.height, 0);
    const PJ_XYZ out = proj_trans(operation_.get(), PJ_FWD, in).xyz;
    return {out.x, out.y, out.z};
  }

 private:
  std::unique_ptr<PJ, PJ* (*)(PJ*)> operation_;
};

std::vector<LatLon> places_all_over() {
  std::vector<LatLon> places{{90, 0}, {-90, 45}, {0, 0}, {0, 180}, {12, -180}, {-17, 179.9}, {89.9999, -100}};
  std::mt19937 random(1);
  std::uniform_real_distribution<double> unit(-1, 1);
  while (places.size() < 200) places.push_back({90 * unit(random), 180 * unit(random)});
  return places;
}

TEST(Body, ConvertsBothWaysAsProjDoesFromTheSeaFloorToLunarDistance) {
  for (const auto& [body, definition] :
       {std::pair(earth, "+proj=cart +ellps=WGS84"), std::pair(moon, "+proj=cart +R=1737400")}) {
    const ProjOperation cartesian(definition);
    for (const LatLon& where : places_all_over()) {
      for (const double height : {-11000.0, 0.0, 8848.0, 4e5, 4e8}) {
        const glm::dvec3 expected = cartesian({where, height});
        EXPECT_LT(glm::distance(to_planet(body, {where, height}), expected), 1e-6);
        const Geodetic back = to_geodetic(body, expected);
        EXPECT_NEAR(back.where.lat, where.lat, 1e-11);
        EXPECT_NEAR(back.height, height, 1e-6);
        EXPECT_LT(glm::distance(cartesian(back), expected), 1e-6);
      }
    }
  }
}

TEST(Body, LongitudeBeyond180ComesBackAsWest) {
  const LatLon where = lat_lon_of(up_at({-33, 222.5}));
  EXPECT_NEAR(where.lat, -33, 1e-12);
  EXPECT_NEAR(where.lon, -137.5, 1e-12);
}

TEST(Planet, SeaLevelIsProjsGeoidInEitherRangeOfLongitude) {
  const Planet planet(BodyKind::earth);
  const ProjOperation geoid("+proj=vgridshift +grids=egm96_15.gtx +multiplier=1");
  for (const LatLon& where : places_all_over()) {
    const double expected = geoid({where, 0}).z;
    EXPECT_NEAR(planet.sea_level(where), expected, 1e-4) << where.lat << ", " << where.lon;
    EXPECT_NEAR(planet.sea_level({where.lat, where.lon + 360}), expected, 1e-4);
  }
}

TEST(Planet, SeaLevelOnTheMoonIsItsSphere) { EXPECT_EQ(Planet(BodyKind::moon).sea_level({5, 78}), 0); }

TEST(Pose, LocalAxesAreThoseOfProjsTopocentricFrame) {
  const Geodetic origin{{46.85, -121.76}, 4392};
  const ProjOperation east_north_up(
      "+proj=pipeline +step +proj=cart +ellps=WGS84 "
      "+step +proj=topocentric +ellps=WGS84 +lat_0=46.85 +lon_0=-121.76 +h_0=4392");
  const Geodetic other{{47.6, -122.3}, 50};
  const glm::dvec3 enu = east_north_up(other);
  const glm::dvec3 reached = make_pose(earth, origin, {}).to_parent({enu.y, enu.x, -enu.z});
  EXPECT_LT(glm::distance(reached, to_planet(earth, other)), 1e-6);
}

TEST(Pose, HeadingThenPitchThenRollTurnTheBodyAxes) {
  // Facing east and 30 degrees up, on its right side: the right wing points down and forward.
  const glm::dquat turned = ned_from_body({90, 30, 90});
  const double cos30 = std::sqrt(3.0) / 2;
  EXPECT_LT(glm::distance(turned * glm::dvec3(1, 0, 0), {0, cos30, -0.5}), 1e-12);
  EXPECT_LT(glm::distance(turned * glm::dvec3(0, 1, 0), {0, 0.5, cos30}), 1e-12);
}

TEST(Pose, AttitudeIsRecoveredAwayFromThePoles) {
  for (const Attitude& given :
       {Attitude{0, 0, 0}, {359, -80, 170}, {123, 45, -60}, {200, 90, 0}, {10, -90, 0}}) {
    const Attitude found = attitude_of(earth, make_pose(earth, {{-71, 179.99}, 1000}, given));
    EXPECT_NEAR(found.heading, given.heading, 1e-6);
    EXPECT_NEAR(found.pitch, given.pitch, 1e-6);
    EXPECT_NEAR(found.roll, given.roll, 1e-6);
  }
}

}  // namespace
}  // namespace earthrise

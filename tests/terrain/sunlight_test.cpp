// The exact share of a light's disc that the terrain leaves visible.

#include "terrain/shadows/sunlight.h"

#include <random>

#include "terrain/shadow_fixture.h"
#include "terrain/shadows/skyline_tracer.h"

namespace earthrise::terrain {
namespace {

float sunlight_at(const Ground& ground, const Geodetic& place, const glm::dvec3& sun,
                  bool on_ground = false) {
  const Receiver receiver{to_planet(ground.planet().body(), place), on_ground};
  return visible_fractions(ground, {&receiver, 1}, sun, sun_radius).front();
}

TEST_F(TerrainShadow, RidgeCastsThePenumbraOfTheClosedForm) {
  for (const double half_width : {6000.0, 300.0}) {
    const Ground ground(ridge(half_width), {}, log);
    std::vector<Receiver> receivers;
    receivers.reserve(700);
    for (int i = 0; i < 700; ++i) {
      // The drawn mesh strays from the ground.
      receivers.push_back({to_planet(moon, {east_of_ridge(7000 + 100 * i), 20.0 * (i % 3 - 1)}), true});
    }
    const std::vector<float> sunlight = visible_fractions(ground, receivers, ridge_sun(), sun_radius);
    for (int i = 0; i < 700; ++i) {
      ASSERT_NEAR(sunlight[i], share_of_sun(clearance_over_ridge(7000 + 100 * i)), 0.01)
          << 7000 + 100 * i << " m from a ridge of half width " << half_width;
    }
    EXPECT_EQ(sunlight_at(ground, {east_of_ridge(45.4e3)}, ridge_sun()), 0);
    EXPECT_NEAR(sunlight_at(ground, {east_of_ridge(50e3)}, ridge_sun()), 0.5, 0.01);
    EXPECT_EQ(sunlight_at(ground, {east_of_ridge(56e3)}, ridge_sun()), 1);
  }
}

TEST_F(TerrainShadow, EntityClimbsOutOfTheShadowThatHoldsTheGround) {
  const Ground ground(ridge(), {}, log);
  for (const double height : {-50.0, 1100.0, 1300.0, 1400.0, 1600.0}) {
    EXPECT_NEAR(sunlight_at(ground, {east_of_ridge(30e3), height}, ridge_sun()),
                share_of_sun(clearance_over_ridge(30e3, height)), 0.01)
        << height;
  }
  EXPECT_EQ(sunlight_at(ground, {east_of_ridge(30e3), 1600}, ridge_sun(), true), 0);
}

TEST_F(TerrainShadow, SunSetsBehindABareGlobeAtTheDipOfTheHorizon) {
  const Ground ground({.body = BodyKind::moon}, {}, log);
  // From the second place the way to the Sun passes a corner of the cube.
  for (const LatLon where : {LatLon{0, 0}, {35, 44}, {-90, 0}}) {
    const glm::dvec3 up = up_at(where);
    const glm::dvec3 ahead = glm::normalize(glm::cross(up, glm::dvec3(0.6, -0.5, -0.2)));
    for (const double height : {0.0, 2.0, 3000.0, 400e3, 40e6}) {
      for (const double clearance : {-40.0, -0.3, -0.1, 0.0, 0.2, 0.3, 90.0}) {
        const double elevation =
            std::max(glm::radians(clearance) - std::acos(moon_radius / (moon_radius + height)), -1.5707);
        EXPECT_NEAR(
            sunlight_at(ground, {where, height}, up * std::sin(elevation) + ahead * std::cos(elevation)),
            share_of_sun(clearance), 0.02)
            << where.lat << " " << height << " " << clearance;
      }
    }
  }
}

TEST_F(TerrainShadow, LonePeakOnTheEllipsoidShadesThePlaceInLineWithItAndTheSun) {
  const Source spire =
      dem("spire.tif", degrees({9.9895, -0.0105, 10.0105, 0.0105}, 0.001),
          [](double lon, double lat) { return std::hypot(lon - 10, lat) < 5e-4 ? 3000 : 1; });
  const Ground ground = load({spire});
  const LatLon where{0.3, 10.3};
  const glm::dvec3 halfway_up =
      to_planet(earth, {{0, 10}, ground.ellipsoid_height({0, 10}, 1500, Datum::sea_level)});
  const glm::dvec3 eye = to_planet(earth, {where, ground.at(where).height_ellipsoid});
  const glm::dvec3 sun = glm::normalize(halfway_up - eye);
  EXPECT_EQ(sunlight_at(ground, {where}, sun, true), 0);
  EXPECT_EQ(sunlight_at(ground, {{0.3, 10.302}}, sun, true), 1);
}

TEST_F(TerrainShadow, SouthPoleAgreesWithAnIndependentMarch) {
  SKIP_WITHOUT_SHARED_DATA();
  const auto path = shared_data("terrain/moon/south_pole_80s_400m.tif");
  const Ground ground = load({{path}});
  const ReferenceDem dem(path);
  std::mt19937 random(1);
  std::uniform_real_distribution<double> part(0.3, 0.7);
  int all = 0;
  int agreed = 0;
  int in_penumbra = 0;
  int agreed_in_penumbra = 0;
  for (const LatLon under_sun : {LatLon{-1.5, 20}, {-0.3, 215}}) {
    std::vector<Receiver> receivers(1500);
    for (Receiver& receiver : receivers) {
      const double across = part(random);
      const auto [lat, lon] = dem.lat_lon_at(across, part(random));
      receiver = {to_planet(moon, {{lat, lon}}), true};
    }
    const std::vector<float> sunlight = visible_fractions(ground, receivers, up_at(under_sun), sun_radius);
    for (size_t i = 0; i < receivers.size(); ++i) {
      const double expected =
          share_of_sun(marched_clearance(dem, glm::normalize(receivers[i].position), up_at(under_sun)));
      const bool agrees = std::abs(sunlight[i] - expected) <= 0.2;
      const bool penumbra = expected > 0.01 && expected < 0.99;
      ++all;
      agreed += agrees;
      in_penumbra += penumbra;
      agreed_in_penumbra += penumbra && agrees;
    }
  }
  RecordProperty("agreed", fmt::format("{} of {}, and {} of {} in penumbra", agreed, all, agreed_in_penumbra,
                                       in_penumbra));
  ASSERT_GT(in_penumbra, 50);
  EXPECT_GE(agreed, 0.98 * all);
  EXPECT_GE(agreed_in_penumbra, 0.8 * in_penumbra);
}

TEST_F(TerrainShadow, TraceIsTheSameWhateverIsCached) {
  const Ground ground(ridge(), {}, log);
  Relief roomy(ground, Filter::bilinear, size_t{64} << 20);
  ReliefReader warm(roomy);
  for (const double metres : {47e3, 50e3, 53e3, 47e3}) {
    Relief tight(ground, Filter::bilinear, 0);
    ReliefReader cold(tight);
    const Receiver receiver{to_planet(moon, {east_of_ridge(metres)}), true};
    EXPECT_EQ(trace_clearance(cold, receiver, ridge_sun(), 0.1),
              trace_clearance(warm, receiver, ridge_sun(), 0.1));
  }
}

TEST_F(TerrainShadow, SunlightIsUnknownForNoPlaceAndAbsentAfterAStop) {
  const Ground ground({.body = BodyKind::moon}, {}, log);
  const std::vector<Receiver> nowhere{{glm::dvec3(NAN)}};
  EXPECT_TRUE(std::isnan(visible_fractions(ground, nowhere, ridge_sun(), sun_radius).front()));
  std::stop_source stop;
  stop.request_stop();
  EXPECT_THAT(visible_fractions(ground, nowhere, ridge_sun(), sun_radius, stop.get_token()), IsEmpty());
}

}  // namespace
}  // namespace earthrise::terrain

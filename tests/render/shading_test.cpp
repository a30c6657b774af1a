// What is drawn has the colour and the light that it should.

#include "model/load.h"
#include "studio.h"
#include "support/rasters.h"

namespace earthrise::testing {
namespace {

double brightness(const glm::dvec3& colour) { return (colour.r + colour.g + colour.b) / 3; }

TEST(Imagery, LiesWhereItsOwnCoordinateSystemPutsIt) {
  const TempDir folder;
  // Zone 32's central meridian is 9 E, and meets the equator at (500000, 0).
  const RasterSpec utm{
      .width = 400, .height = 400, .crs = "EPSG:32632", .bounds = {499000, -1000, 501000, 1000}};
  Studio studio({write_imagery(folder / "quarters.tif", utm,
                               [](double x, double y) {
                                 return std::array<uint8_t, 3>{x > 500000 ? uint8_t{220} : uint8_t{20},
                                                               y > 0 ? uint8_t{220} : uint8_t{20}, 20};
                               })},
                high);
  const Shot shot =
      studio.shoot(view_of(studio.pose({0, 9}, 600, Datum::sea_level, {0, -90, 0}), 60, 100, 100));
  for (const glm::ivec2 pixel : {glm::ivec2(48, 48), {51, 48}, {48, 51}, {51, 51}}) {
    const glm::dvec3 colour = shot.colour(pixel.x, pixel.y);
    EXPECT_EQ(colour.r > 128, pixel.x >= 50) << colour.r;
    EXPECT_EQ(colour.g > 128, pixel.y < 50) << colour.g;
  }
}

TEST(Sunlight, FallsOnTheEastOfAHillInTheMorningAndOnItsWestInTheEvening) {
  const TempDir folder;
  // One hill on each kind of face of the cube.
  for (const LatLon& top : {LatLon{0, 0}, {0, -90}, {20, 180}, {60, 100}, {-60, -20}}) {
    const RasterSpec around{
        .width = 100, .height = 100, .bounds = {top.lon - 0.1, top.lat - 0.1, top.lon + 0.1, top.lat + 0.1}};
    const auto ridge = write_dem(folder / "ridge.tif", around,
                                 [&](double lon, double) { return 2500 - 20000 * std::abs(lon - top.lon); });
    const auto grey =
        write_imagery(folder / "grey.tif", {.width = 400, .height = 400, .bounds = around.bounds},
                      [](double, double) { return std::array<uint8_t, 3>{150, 150, 150}; });
    Studio studio({ridge, grey}, basic);
    for (const double local_hour : {8, 16}) {
      studio.utc = Utc{parse_utc("2026-03-20")->seconds + 3600 * (local_hour - top.lon / 15)};
      const Shot shot =
          studio.shoot(view_of(studio.pose(top, 5000, Datum::sea_level, {0, -90, 0}), 40, 64, 64));
      const double east_over_west = brightness(shot.colour(54, 32)) - brightness(shot.colour(10, 32));
      EXPECT_GT(local_hour < 12 ? east_over_west : -east_over_west, 20) << top.lat << "," << top.lon;
    }
  }
}

TEST(Sky, IsBlueOnTheEarthAndBlackOnTheMoon) {
  const auto overhead = [](BodyKind body) {
    Studio studio({}, basic, body);
    return studio.shoot(view_of(studio.pose({30, 0}, 100, Datum::sea_level, {0, 50, 0}), 30, 16, 16))
        .colour(8, 8);
  };
  const glm::dvec3 blue = overhead(BodyKind::earth);
  EXPECT_GT(blue.b, blue.g + 15);
  EXPECT_GT(blue.g, blue.r + 15);
  EXPECT_EQ(overhead(BodyKind::moon), glm::dvec3(0));
}

TEST(Sky, ShowsTheSunWhereSpiceDoesAndHalfADegreeWide) {
  // SPICE with DE440 gives this azimuth and elevation on Connecting Ridge. The eye is high enough to see all
  // of it.
  Studio studio({}, basic, BodyKind::moon);
  studio.utc = parse_utc("2025-03-20T09:01:00Z");
  const Shot shot = studio.shoot(
      view_of(studio.pose({-89.45, 222.69}, 5000, Datum::sea_level, {66.1255, 0.14561, 0}), 1, 100, 100));
  glm::dvec3 sums(0);
  for (int y = 0; y < 100; ++y) {
    for (int x = 0; x < 100; ++x)
      sums += shot.colour(x, y).g > 250 ? glm::dvec3(x + 0.5, y + 0.5, 1) : glm::dvec3(0);
  }
  EXPECT_LT(glm::distance(glm::dvec2(sums) / sums.z, {50, 50}), 2);
  EXPECT_NEAR(2 * std::sqrt(sums.z / std::numbers::pi), 53.5, 1.5);
}

TEST(Haze, FadesFarGroundTowardsTheSky) {
  Studio studio({}, basic);
  const Shot shot =
      studio.shoot(view_of(studio.pose({45, 5}, 1500, Datum::sea_level, {0, -15, 0}), 60, 128, 96));
  int horizon = 0;
  while (shot.label(64, horizon) == 0) ++horizon;
  const glm::dvec3 sky = shot.colour(64, horizon - 1);
  EXPECT_LT(glm::distance(shot.colour(64, horizon + 1), sky), 0.5 * glm::distance(shot.colour(64, 95), sky));
}

TEST(GroundColour, IsGreenLowDownAndWhiteHighUpOrNearThePole) {
  const TempDir folder;
  const auto seen = [&](double lat, double height) {
    const auto plateau = write_dem(folder / "plateau.tif",
                                   {.width = 50, .height = 50, .bounds = {0, lat - 0.2, 0.4, lat + 0.2}},
                                   [&](double, double) { return height; });
    Studio studio({plateau}, basic);
    return studio.shoot(view_of(studio.pose({lat, 0.2}, 500, Datum::ground, {0, -90, 0}), 40, 16, 16))
        .colour(8, 8);
  };
  const glm::dvec3 lowland = seen(46, 300);
  EXPECT_GT(lowland.g, std::max(lowland.r, lowland.b));
  EXPECT_LT(brightness(lowland), 130);
  EXPECT_GT(brightness(seen(46, 4000)), 190);
  EXPECT_GT(brightness(seen(82, 300)), 190);
}

TEST(Entities, TheAirlinersNoseAndFinPointWhereItsAttitudeSays) {
  Studio studio({}, basic);
  const uint32_t label =
      studio.add(model::load_model("airliner"), studio.pose({0, 0}, 1000, Datum::ellipsoid, {90, 0, 0}));
  const Shot shot =
      studio.shoot(view_of(studio.pose({-0.001, 0}, 1000, Datum::ellipsoid, {0, 0, 0}), 30, 200, 100));
  // Heading east and seen from the south, the fin stands on the left. Up is the planet's x here, and east its
  // y.
  const auto label_at = [&](double east, double up) {
    const glm::ivec2 pixel = shot.pixel_of({earth.equatorial_radius + 1000 + up, east, 0});
    return shot.label(pixel.x, pixel.y);
  };
  EXPECT_EQ(label_at(0, 0), label);
  EXPECT_EQ(label_at(-17, 5), label);
  EXPECT_LT(label_at(17, 5), 2);
  EXPECT_LT(label_at(-17, -5), 2);
}

TEST(Entities, GlassTintsWhatIsBehindItAndIsNoSurfaceInTheSurvey) {
  Studio studio({}, basic);
  const Pose eye = studio.pose({45, 5}, 1000, Datum::sea_level, {0, 10, 0});
  const uint32_t wall = studio.add(plate(8), {eye.to_parent({10, 0, 0}), eye.parent_from_body});
  studio.add(plate(1, {1, 0, 0, 0.5}), {eye.to_parent({5, 0, 0}), eye.parent_from_body});
  const Shot shot = studio.shoot(view_of(eye, 30, 41, 41));
  EXPECT_EQ(shot.label(20, 20), wall);
  EXPECT_NEAR(shot.range(20, 20), 10, 1e-3);
  EXPECT_NEAR(shot.colour(20, 20).r, shot.colour(3, 20).r, 10);
  EXPECT_LT(shot.colour(20, 20).g, 0.8 * shot.colour(3, 20).g);
  EXPECT_GT(shot.colour(20, 20).g, 0.4 * shot.colour(3, 20).g);
}

}  // namespace
}  // namespace earthrise::testing

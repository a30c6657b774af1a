// The air gives the light, and takes the contrast, that it should.

#include <numbers>
#include <numeric>

#include "command/schema.pb.h"
#include "sky/daylight.h"
#include "studio.h"
#include "support/rasters.h"

namespace earthrise::testing {
namespace {

model::Model matte_plate(double side, float albedo) {
  model::Model model = plate(side, {glm::vec3(albedo), 1});
  model.materials[0].shading = model::Shading::lambert;
  return model;
}

class Air : public ::testing::TestWithParam<render::Quality> {};

TEST_P(Air, AClearSkyWithTheSunSixtyDegreesHighGivesAHundredThousandLux) {
  Studio studio({}, measuring(GetParam()));
  // At this instant the Sun is over 0 N 0 E, within 0.1 degrees.
  studio.utc = parse_utc("2026-03-20T12:07:30Z");
  studio.add(matte_plate(4, 1), studio.pose({30, 0}, 1, Datum::sea_level, {0, -90, 0}));
  const Shot shot = studio.shoot(view_of(studio.pose({30, 0}, 3, Datum::sea_level, {0, -90, 0}), 20, 8, 8));
  const double lux = std::numbers::pi * luminance(shot.light(4, 4));
  RecordProperty("lux", static_cast<int>(lux));
  EXPECT_GT(lux, 90000);
  EXPECT_LT(lux, 115000);
}

TEST_P(Air, ABlackTargetAtTheVisibilityHasAContrastOfFivePerCent) {
  for (const double visibility : {400.0, 5000.0}) {
    Studio studio({}, measuring(GetParam()));
    studio.world.environment.visibility = visibility;
    const Pose eye = studio.pose({30, 0}, 5, Datum::sea_level, {0, 0, 0});
    studio.add(matte_plate(visibility / 200, 0), {eye.to_parent({visibility, 0, 0}), eye.parent_from_body});
    const Shot shot = studio.shoot(view_of(eye, 1, 32, 32));
    ASSERT_EQ(shot.label(16, 14), 2);
    ASSERT_EQ(shot.label(2, 14), 0);
    EXPECT_NEAR(1 - shot.light(16, 14).g / shot.light(2, 14).g, 0.05, 0.015) << visibility;
  }
}

TEST_P(Air, AReportsVisibilityHoldsAtItsStation) {
  for (const auto& [report, visibility, elevation] :
       {std::tuple("0200", 200.0, 100.0), {"20KM", 20000.0, 100.0}, {"1SM", 1609.3, 1655.0}}) {
    Studio studio({}, measuring(GetParam()));
    command::Weather words;
    words.set_metar(report);
    words.set_elevation(elevation);
    studio.world.environment.apply(words);
    const Pose eye = studio.pose({30, 0}, elevation, Datum::sea_level, {0, 0, 0});
    studio.add(matte_plate(visibility / 200, 0), {eye.to_parent({visibility, 0, 0}), eye.parent_from_body});
    const Shot shot = studio.shoot(view_of(eye, 1, 32, 32));
    ASSERT_EQ(shot.label(16, 14), 2);
    EXPECT_NEAR(1 - shot.light(16, 14).g / shot.light(2, 14).g, 0.05, 0.01) << report;
  }
}

// The small ones read a table, over more than one of its rows.
TEST(EntityAir, SmallEntitiesAreLitAndHazedAsLargeOnesAre) {
  Studio studio({}, measuring(basic));
  studio.world.environment.visibility = 3000;
  const Pose eye = studio.pose({30, 0}, 200, Datum::sea_level, {0, 0, 0});
  const auto put = [&](double side, const glm::dvec3& offset) {
    return studio.add(matte_plate(side, 0.5), {eye.to_parent(offset), eye.parent_from_body});
  };
  for (int i = 0; i < 300; ++i) put(1, {200.0 + i, 0, 10});
  const uint32_t large = put(100, {1000, -55, 0});
  const uint32_t small = put(20, {1000, 15, 0});
  const Shot shot = studio.shoot(view_of(eye, 6, 64, 64));
  ASSERT_EQ(shot.label(25, 32), large);
  ASSERT_EQ(shot.label(39, 32), small);
  for (int i = 0; i < 3; ++i) EXPECT_NEAR(shot.light(39, 32)[i] / shot.light(25, 32)[i], 1, 0.02);
}

TEST_P(Air, ClimbingToOrbitShowsNoStepInBrightnessAndNoGapAtTheLimb) {
  constexpr int rows = 96;
  const TempDir folder;
  const auto ocean =
      write_dem(folder / "ocean.tif", {.width = 36, .height = 18, .bounds = {-180, -90, 180, 90}},
                [](double, double) { return -3000; });
  for (const double latitude : {0.0, 90.0}) {
    Studio studio({ocean}, GetParam());
    studio.utc = parse_utc("2026-06-21T09:00:00Z");
    std::vector<double> means;
    // From 2 m to 400 km, by a fifth at a time.
    for (int step = 0; step <= 67; ++step) {
      const double height = 2 * std::pow(1.2, step);
      const double dip = glm::degrees(std::acos(6371e3 / (6371e3 + height)));
      const Shot shot = studio.shoot(
          view_of(studio.pose({latitude, 0}, height, Datum::sea_level, {180, -dip, 0}), 0.2, 4, rows));
      std::vector<double> column(rows);
      for (int y = 0; y < rows; ++y) column[y] = luminance(shot.colour(2, y));
      means.push_back(std::reduce(column.begin(), column.end()) / rows);
      if (step > 1) {
        ASSERT_NEAR(means[step], 2 * means[step - 1] - means[step - 2], 5) << height << " m at " << latitude;
      }

      int limb = 0;
      while (shot.label(2, limb) == 0) ++limb;
      ASSERT_NEAR(limb, rows / 2.0, 4) << height;
      // The sea has waves, and the pixel beside it may be partly ground.
      const double ground = *std::min_element(&column[limb + 2], &column[limb + 8]);
      for (int y = limb - 3; y <= limb + 1; ++y)
        ASSERT_GT(column[y], 0.95 * std::min(ground, column[limb - 4])) << height << " m at " << latitude;
      for (int y = limb; y < rows; ++y) ASSERT_EQ(shot.label(2, y), 1) << height;
    }
    // The limb is still bright.
    EXPECT_GT(means.back(), 50);
  }
}

INSTANTIATE_TEST_SUITE_P(Presets, Air, ::testing::Values(basic, high),
                         [](const auto& each) { return std::string(each.param.name); });

TEST(Exposure, ByHandFollowsTheCamerasScale) {
  // At ISO 100 and an exposure value of 10, 1,229 cd/m2 saturate the sensor. Each stop needs twice the light.
  Studio studio({}, basic, BodyKind::moon);
  const Pose eye = studio.pose({0, 0}, 100, Datum::sea_level, {0, 0, 0});
  const auto shown = [&](float candela, const world::Exposure& exposure) {
    model::Model lamp = matte_plate(4, 0);
    lamp.materials[0].emissive = glm::vec3(candela);
    studio.world.entities.clear();
    studio.add(lamp, {eye.to_parent({2, 0, 0}), eye.parent_from_body});
    studio.world.environment.exposure = exposure;
    return studio.shoot(view_of(eye, 20, 8, 8)).colour(4, 4).g;
  };
  const double grey = shown(0.16F * 1229, {.ev = 10});
  EXPECT_NEAR(grey, 0.52 * 255, 1.5);
  EXPECT_NEAR(shown(0.16F * 1229 * 8, {.ev = 13}), grey, 1);
  EXPECT_NEAR(shown(0.16F * 1229 / 2, {.ev = 10, .compensation = 1}), grey, 1);
}

}  // namespace
}  // namespace earthrise::testing

#include <numbers>

#include "features/waves.h"
#include "outdoors.h"
#include "support/rasters.h"

namespace earthrise::testing {
namespace {
namespace approaching {

constexpr double metres_north = 111'151;

/// A runway that points north, among hills that would bury half of it.
class Airfield : public ::testing::TestWithParam<render::Quality> {
 protected:
  void open(const std::string& weather = "") {
    write_dem(outdoors_.folder / "hills.tif",
              {.width = 300, .height = 300, .bounds = {7.95, 45.95, 8.05, 46.05}},
              [](double lon, double lat) { return 500 + 18 * std::sin(900 * lon) * std::cos(700 * lat); });
    outdoors_.set(
        "<terrain city-lights='false'><elevation src='hills.tif'/><airfield start='46,8' end='46.02,8' "
        "start-height='500' width='60'/></terrain>" +
        weather);
  }

  [[nodiscard]] glm::dvec3 beside_runway(double along, double right, double height = 0) const {
    return outdoors_.pose({46 + along / metres_north, 8 + right / 77'463}, 500 + height, Datum::sea_level, {})
        .position;
  }

  /// From so many metres south of a point and degrees above its level, towards it.
  [[nodiscard]] Shot towards(const glm::dvec3& point, double range, double degrees, double fov, int side) {
    const glm::dquat facing =
        planet_from_ned(to_geodetic(earth, point).where) * ned_from_body({0, -degrees, 0});
    return outdoors_.shoot(view_of({point - facing * glm::dvec3(range, 0, 0), facing}, fov, side, side));
  }

  Outdoors outdoors_{GetParam()};
};

TEST_P(Airfield, ThePapiChangesWithinThreeMinutesOfItsFourAngles) {
  outdoors_.utc = parse_utc("2026-06-15T00:00:00Z");
  open();
  // From the runway outwards.
  const auto colours_at = [&](double minutes) {
    const Shot shot = towards(beside_runway(300, -58.5, 0.8), 1500, minutes / 60, 2, 96);
    std::string colours;
    for (const double right : {-45, -54, -63, -72}) {
      const glm::ivec2 pixel = shot.pixel_of(beside_runway(300, right, 0.8));
      const glm::dvec3 colour = shot.colour(pixel.x, pixel.y);
      colours +=
          colour.r < 150 ? '-' : (colour.g > 0.7 * colour.r ? 'W' : (colour.g < 0.35 * colour.r ? 'R' : '?'));
    }
    return colours;
  };
  EXPECT_EQ(colours_at(180), "RRWW");
  for (const int white : {1, 2, 3, 4}) {
    const double change = 130 + 20 * white;
    EXPECT_EQ(colours_at(change - 3), std::string(5 - white, 'R') + std::string(white - 1, 'W'));
    EXPECT_EQ(colours_at(change + 3), std::string(4 - white, 'R') + std::string(white, 'W'));
  }
}

TEST_P(Airfield, NoTerrainShowsThroughTheRunwayFromTenMilesToTouchdown) {
  open("<weather visibility='1e6'/>");
  for (const double range : {18'520.0, 6000.0, 2000.0, 600.0, 300.0, 60.0}) {
    const Shot shot = towards(beside_runway(300, 0), range, 3, range > 5000 ? 2 : 12, 256);
    int looked_at = 0;
    for (int along = 100; along < 2200; along += 50) {
      for (const double right : {-4, 4}) {
        const glm::dvec3 spot = beside_runway(along, right);
        const glm::ivec2 pixel = shot.pixel_of(spot);
        if (along < 310 - range || pixel != glm::clamp(pixel, 0, 255)) continue;
        ++looked_at;
        const glm::dvec3 colour = shot.colour(pixel.x, pixel.y);
        EXPECT_LT(colour.g - (colour.r + colour.b) / 2, 8) << "green at " << along << " from " << range;
        const Geodetic met = to_geodetic(earth, shot.point(pixel.x, pixel.y));
        const double height = met.height - outdoors_.ground().planet().sea_level(met.where);
        if (std::isnan(height)) continue;
        EXPECT_NEAR(height, 500,
                    0.02 + shot.range(pixel.x, pixel.y) * optics::pixel_angle(shot.view) *
                               GetParam().terrain.mesh_pixels);
      }
    }
    EXPECT_GT(looked_at, 60);
  }
}

TEST_P(Airfield, HasItsThresholdStripesAndTurnsWhiteUnderSnow) {
  open();
  const Shot clear = towards(beside_runway(20, 0), 100, 90, 50, 200);
  int stripes = 0;
  for (int x = 1; x < 200; ++x)
    stripes += clear.colour(x, 100).b > 170 && clear.colour(x - 1, 100).b <= 170 ? 1 : 0;
  // Sixteen for this width, and those along its sides.
  EXPECT_EQ(stripes, 18);

  open("<weather snow-cover='1'/>");
  EXPECT_LT(clear.colour(3, 100).b, 110);
  EXPECT_GT(towards(beside_runway(20, 0), 100, 90, 50, 200).colour(3, 100).b, 200);
}

TEST_P(Airfield, MirrorsItsLightsWhenItIsWet) {
  outdoors_.utc = parse_utc("2026-06-15T00:00:00Z");
  const auto under_a_lamp = [&](const char* weather) {
    open(weather);
    return towards(beside_runway(1000, 31.5, 0.4), 120, 2, 10, 200).colour(100, 136).r;
  };
  EXPECT_GT(under_a_lamp("<weather wetness='1'/>"), under_a_lamp("") + 25);
}

INSTANTIATE_TEST_SUITE_P(Presets, Airfield, ::testing::Values(low, render::qualities[2]),
                         [](const auto& each) { return std::string(each.param.name); });

TEST(Sea, IsDrawnAtTheHeightsThatQuestionsGetAndFoamsBehindAShip) {
  Outdoors outdoors(render::qualities[2]);
  write_dem(outdoors.folder / "bed.tif", {.width = 9, .height = 9, .bounds = {-8, 47, -6, 49}},
            [](double, double) { return -900; });
  const std::string sea = "<terrain><elevation src='bed.tif' sea='true'/></terrain>";
  outdoors.set(sea + "<weather><sea state='6' tide='1'/></weather>", 12.5);
  const Shot shot = outdoors.from({48, -7}, 150, {0, -90, 0}, 40, 400);
  glm::dvec2 squares(0);
  for (int n = 0; n < 400; ++n) {
    const Geodetic drawn = to_geodetic(earth, shot.point(n % 20 * 20, n / 20 * 20));
    const double asked = outdoors.world.environment.swell_at(drawn.where, 0, outdoors.now);
    squares += glm::pow(glm::dvec2(drawn.height - outdoors.ground().planet().sea_level(drawn.where) - asked,
                                   asked - 1),
                        glm::dvec2(2)) /
               400.0;
  }
  EXPECT_GT(std::sqrt(squares[1]), 0.7);
  EXPECT_LT(std::sqrt(squares[0]), 0.25);

  // It has come 240 m east, to the middle of the picture.
  outdoors.set(sea +
                   "<scenery><entity model='ship' pos='48,-7,0' rot='90,0,0' clamp='level'><rates "
                   "axes='body' velocity='8,0,0'/></entity></scenery>",
               30);
  outdoors.utc = parse_utc("2026-03-20T09:00:00Z");
  const Shot wake = outdoors.from({48, -7 + 240 / 74'625.0}, 400, {0, -90, 0}, 30, 64);
  EXPECT_EQ(wake.label(32, 32), 2);
  EXPECT_GT(wake.colour(21, 32).r, wake.colour(43, 32).r + 50);
}

TEST(Forest, HasTreesOfItsHeightInItsPolygonAndNoneOutside) {
  Outdoors outdoors(render::qualities[2]);
  outdoors.set("<terrain><forest points='10,0 10.01,0 10.01,0.01 10,0.01' height='30'/></terrain>");
  const Shot shot = outdoors.from({10.005, 0}, 300, {0, -90, 0}, 30, 200);
  const auto share_over = [&](double height, bool is_east) {
    return mean_over(shot, [&](int x, int y) {
      const double up =
          to_geodetic(earth, shot.point(x, y)).height - outdoors.ground().planet().sea_level({10.005, 0});
      return (is_east ? x >= 140 : x < 60) && up > height ? 1 / 0.3 : 0;
    });
  };
  EXPECT_GT(share_over(8, true), 0.6);
  EXPECT_EQ(share_over(30, true), 0);
  EXPECT_EQ(share_over(1, false), 0);
}

TEST(Forest, KeepsOffBuildings) {
  Outdoors outdoors(low);
  outdoors.folder.write(
      "hall.geojson",
      R"({"type":"Polygon","coordinates":[[[0.004,10.004],[0.005,10.004],[0.005,10.005],[0.004,10.005],[0.004,10.004]]]})");
  outdoors.set(
      "<terrain><forest points='10,0 10.01,0 10.01,0.01 10,0.01'/><buildings src='hall.geojson' "
      "height='3'/></terrain>");
  const Shot shot = outdoors.from({10.0045, 0.0045}, 100, {0, -90, 0}, 40, 256);
  const auto is_over_the_roof = [&](int x, int y) { return shot.range(x, y) < 96 ? 1 : 0; };
  EXPECT_EQ(mean_over(shot, is_over_the_roof), 0);
  EXPECT_NEAR(shot.range(128, 128), 97, 0.1);
}

TEST(Buildings, HaveLitWindowsAtNight) {
  Outdoors outdoors(low);
  outdoors.utc = parse_utc("2026-06-15T00:00:00Z");
  outdoors.folder.write(
      "block.geojson",
      R"({"type":"Polygon","coordinates":[[[0,10],[0.001,10],[0.001,10.001],[0,10.001],[0,10]]]})");
  const auto bright_share = [&](double lit) {
    outdoors.set(fmt::format(
        "<terrain city-lights='false'><buildings src='block.geojson' height='60' lit='{}'/></terrain>", lit));
    const Shot shot = outdoors.from({9.9993, 0.0005}, 30, {}, 30, 96);
    EXPECT_NEAR(shot.range(48, 48), 77.4, 0.2);
    return mean_over(shot, [&](int x, int y) { return shot.colour(x, y).r > 120 ? 1 : 0; });
  };
  EXPECT_EQ(bright_share(0), 0);
  EXPECT_GT(bright_share(0.5), 0.06);
}

TEST(LunarDust, FliesOnlyNearTheGround) {
  Studio studio({}, low, BodyKind::moon);
  const TempDir folder;
  Log log;
  const auto ground = studio.world.ground;
  const auto shot_with = [&](double height, double thrust) {
    studio.world =
        *scene_at(folder,
                  fmt::format("<terrain body='moon'/><scenery><entity model='none' pos='0,0,{}'><downwash "
                              "diameter='8' thrust='{}'/></entity></scenery>",
                              height, thrust),
                  log);
    studio.world.ground = ground;
    return studio.shoot(view_of(studio.pose({-0.001, 0}, 2, Datum::sea_level, {}), 60, 64, 64)).picture.rgba;
  };
  const auto still = shot_with(5, 0);
  EXPECT_TRUE(shot_with(30, 1) == still);
  EXPECT_FALSE(shot_with(5, 1) == still);
}

}  // namespace approaching
}  // namespace
}  // namespace earthrise::testing

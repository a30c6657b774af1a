// What the radar and the terrain warning make of the ground.

#include <fmt/format.h>

#include "instruments/ground/radar.h"
#include "instruments/terrain_warning.h"
#include "query/answers.h"
#include "support/rasters.h"
#include "support/scenes.h"
#include "world/signals.h"

namespace earthrise::instruments {
namespace {
namespace probing {

constexpr double knot = 1852.0 / 3600;
constexpr double foot = 0.3048;

class Instruments : public ::testing::Test {
 protected:
  std::shared_ptr<const world::Snapshot> open(const std::string& terrain, const std::string& aircraft,
                                              const std::string& more = "") {
    return testing::scene_at(
        folder_,
        fmt::format("<terrain>{}</terrain><scenery><entity name='own' model='none' {}</entity></scenery>{}",
                    terrain, aircraft, more),
        log_);
  }

  static std::string rainier() {
    return fmt::format("<elevation src='{}'/>",
                       testing::shared_data("terrain/earth/mt_rainier_90m.tif").string());
  }

  RadarSweep sweep_in(const std::shared_ptr<const world::Snapshot>& world) {
    NearbyGround ground;
    return sweep_radar({world, {}, fittings_of(*world).overlays.at(0), {256, 256}, 0}, ground);
  }

  /// The first seconds of a caution and of a warning; -1 for none.
  std::array<double, 2> alerts_in(const std::shared_ptr<const world::Snapshot>& world, double seconds) {
    std::array<double, 2> first{-1, -1};
    for (int n = 0; n < 2 * seconds && first[1] < 0; ++n) {
      const query::Scene scene(rays_, world::advanced_to(world, from_seconds(n / 2.0), log_),
                               from_seconds(n / 2.0));
      const Alert alert = look_ahead(scene, scene.world().entities[0], {}).alert;
      if (alert == Alert::caution && first[0] < 0) first[0] = n / 2.0;
      if (alert == Alert::warning) first[1] = n / 2.0;
    }
    return first;
  }

  testing::TempDir folder_;
  Log log_{[](const std::string&) {}};
  query::Rays rays_{log_};
};

TEST_F(Instruments, TheRadarLightsWhatIsInLineOfSightOverAnEarthOfFourThirds) {
  SKIP_WITHOUT_SHARED_DATA();
  const LatLon place{46.80, -121.90};
  const RadarSweep sweep = sweep_in(open(rainier(), "pos='46.80,-121.90,2300' rot='55,0,0'>",
                                         "<overlay name='radar' type='radar' range='20000' sector='100'/>"));

  // Straight rays meet ground that is raised by the difference of the two curves as bent ones meet the true.
  const testing::ReferenceDem dem(testing::shared_data("terrain/earth/mt_rainier_90m.tif"));
  const Pose level = make_pose(earth, {place, 0}, {});
  const auto raised = [&](double lon, double lat) {
    const double away = glm::distance(to_planet(earth, {{lat, lon}, 0}), level.position);
    return dem.bilinear(lat, lon).value_or(NAN) + away * away / (8 * 6371e3);
  };
  testing::write_dem(
      folder_ / "raised.tif",
      {.width = 1500, .height = 1200, .bounds = {-121.92, 46.73, -121.62, 46.99}, .nodata = -9999}, raised);
  const query::Scene scene(rays_, open("<elevation src='raised.tif'/>", "pos='0,0,0'>"), {});
  double both = 0;
  double either = 0;
  for (int ray = 0; ray < sweep.rays(); ++ray) {
    const double azimuth = glm::radians(55 + sweep.azimuth_of(ray));
    for (int bin = 0; bin < RadarSweep::bins; ++bin) {
      const glm::dvec3 way = sweep.range_of(bin) * glm::dvec3(std::cos(azimuth), std::sin(azimuth), 0);
      const auto [lat, lon] = to_geodetic(earth, level.to_parent(way)).where;
      const bool is_seen = std::isnan(range_along(
          scene, std::array{place.lat, place.lon, 2300.0, lat, lon, height_at(scene, {lat, lon}) + 0.05}));
      const bool is_lit = sweep.lit[ray * RadarSweep::bins + bin] != 0;
      both += is_seen && is_lit;
      either += is_seen || is_lit;
    }
  }
  RecordProperty("intersection_over_union", std::to_string(both / either));
  EXPECT_GT(both / either, 0.95);
  EXPECT_THAT(either / sweep.lit.size(), ::testing::AllOf(::testing::Gt(0.2), ::testing::Lt(0.8)));
}

TEST_F(Instruments, TheRadarsHorizonAtSeaIsThatOfFourThirdsAndAShipAndRainReturnEchoes) {
  const std::string radar = "<overlay name='radar' type='radar' range='60000' sector='360' tilt='0'/>";
  const RadarSweep clear = sweep_in(open("", "pos='0,0,100'>", radar));
  const auto lit = std::count(clear.lit.begin(), clear.lit.begin() + RadarSweep::bins, 1);
  EXPECT_NEAR(clear.range_of(static_cast<int>(lit)), std::sqrt(2 * 100 * 6371e3 * 4 / 3), 250);
  EXPECT_EQ(std::ranges::max(clear.rain), 0);

  const RadarSweep busy =
      sweep_in(open("", "pos='0,0,100'></entity><entity shape='box' size='60,10,10' pos='0,0.18,5'>",
                    radar + "<weather rain='10'/>"));
  const auto brightest = static_cast<int>(std::ranges::max_element(busy.power) - busy.power.begin());
  EXPECT_NEAR(busy.azimuth_of(brightest / RadarSweep::bins), 90, 0.6);
  EXPECT_NEAR(busy.range_of(brightest % RadarSweep::bins), 20'037, 500);
  EXPECT_GT(std::ranges::max(busy.rain), 1000);
}

TEST_F(Instruments, MtRainierGivesACautionAMinuteAheadAndAWarningHalfOfOne) {
  SKIP_WITHOUT_SHARED_DATA();
  const testing::ReferenceDem dem(testing::shared_data("terrain/earth/mt_rainier_90m.tif"));
  const double metres_a_degree =
      glm::distance(to_planet(earth, {{46.8525, -122}, 2500}), to_planet(earth, {{46.8525, -121.99}, 2500})) /
      0.01;
  int metres = 0;
  while (2500 - dem.bilinear(46.8525, -122 + metres / metres_a_degree).value_or(0) >= 700 * foot) ++metres;
  const double too_low = metres / (250 * knot);

  const auto [caution, warning] = alerts_in(
      open(rainier(),
           fmt::format("pos='46.8525,-122,2500' rot='90,0,0'><rates axes='body' velocity='{},0,0'/>",
                       250 * knot)),
      too_low);
  RecordProperty("seconds_before", fmt::format("{:.1f} {:.1f}", too_low - caution, too_low - warning));
  EXPECT_NEAR(too_low - caution, 60, 3);
  EXPECT_NEAR(too_low - warning, 30, 3);
}

TEST_F(Instruments, AnApproachOfThreeDegreesGivesNoAlertUnlessItEndsThreeMilesShort) {
  testing::write_dem(folder_ / "plain.tif", {.width = 100, .height = 100, .bounds = {-0.5, -0.5, 0.5, 0.5}},
                     [](double, double) { return 200; });
  const double speed = 140 * knot;
  const double way = 10 * 1852;
  const auto descent = [&](double short_by) {
    return alerts_in(
        open("<elevation src='plain.tif'/><airfield start='0,0' end='0,0.025'/>",
             fmt::format("pos='0,{},{}' rot='90,-3,0'><rates axes='body' velocity='{},0,0'/>",
                         (300 - way - short_by) / 111'320, 200 + way * std::tan(glm::radians(3.0)), speed)),
        way / speed);
  };
  EXPECT_EQ(descent(0), (std::array{-1.0, -1.0}));
  const auto [caution, warning] = descent(3 * 1852);
  EXPECT_GT(caution, 0);
  EXPECT_GT(warning, caution);
}

}  // namespace probing
}  // namespace
}  // namespace earthrise::instruments

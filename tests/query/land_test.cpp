// Runways, lakes, waves, buildings and models, from a scene's words to the answers about them.

#include <fmt/format.h>

#include "query/answers.h"
#include "support/rasters.h"
#include "support/scenes.h"
#include "terrain/land/land_use.h"
#include "terrain/surface/layers.h"
#include "world/footings.h"

namespace earthrise::query {
namespace {
namespace settling {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

double hills(double lon, double lat) { return 500 + 25 * std::sin(900 * lon) * std::cos(700 * lat); }

class Land : public ::testing::Test {
 protected:
  Land() {
    testing::write_dem(folder_ / "hills.tif", {.width = 400, .height = 400, .bounds = {8, 46, 8.1, 46.1}},
                       hills);
  }

  Scene open(const std::string& land, const std::string& more = "", RunTime time = {}) {
    return {rays_,
            testing::scene_at(folder_, "<terrain><elevation src='hills.tif'/>" + land + "</terrain>" + more,
                              log_, time),
            time};
  }

  std::string error_of(const std::string& land, const std::string& more = "") {
    return testing::input_error_of([&] { open(land, more); });
  }

  /// Of the first thing under a place, above sea level.
  static double top_at(const Scene& scene, const LatLon& where) {
    return 2000 - range_along(scene, std::array{where.lat, where.lon, 2000.0, where.lat, where.lon, -100.0});
  }

  testing::TempDir folder_;
  std::vector<std::string> warnings_;
  Log log_{[this](const std::string& line) { warnings_.push_back(line); }};
  Rays rays_{log_};
};

TEST_F(Land, ARunwaySlopesEvenlyBetweenItsEndsAndItsBanksMeetTheGround) {
  const Scene scene =
      open("<airfield start='46.04,8.05' end='46.06,8.05' start-height='495' end-height='505'/>");
  for (int step = 0; step <= 40; ++step) {
    for (const double lon : {8.04972, 8.05, 8.05028}) {
      const LatLon where{46.04 + 0.0005 * step, lon};
      EXPECT_NEAR(height_at(scene, where), 495 + 0.25 * step, 0.012);
      EXPECT_NEAR(top_at(scene, where), 495 + 0.25 * step, 0.012);
      EXPECT_NEAR(scene.world().ground->at(where).height, 495 + 0.25 * step, 0.002);
    }
  }
  for (int metres = 0; metres < 1500; metres += 2)
    EXPECT_LT(scene.world().ground->slope_at({46.05, 8.05 + metres / 77'300.0}), 25);
  EXPECT_NEAR(height_at(scene, {46.05, 8.07}), hills(8.07, 46.05), 0.5);
  EXPECT_EQ(world::footing_at(*scene.world().ground, {46.05, 8.05}).kind, terrain::GroundKind::asphalt);
  EXPECT_EQ(world::footing_at(*scene.world().ground, {46.05, 8.051}).kind, terrain::GroundKind::grass);
}

TEST_F(Land, OurAirportsRunwaysAreReadInFeetWithoutTheClosedAndTheUnplaced) {
  folder_.write(
      "runways.csv",
      R"("id","airport_ref","airport_ident","length_ft","width_ft","surface","lighted","closed","le_ident","le_latitude_deg","le_longitude_deg","le_elevation_ft","le_heading_degT","le_displaced_threshold_ft","he_ident","he_latitude_deg","he_longitude_deg","he_elevation_ft","he_heading_degT","he_displaced_threshold_ft"
1,7,"XXAA",80,80,"ASPH-G",1,0,"H1",,,,,,,,,,,
2,8,"XXAB",7300,150,"CON",1,0,"9L",46.05,8.03,1600,90,500,"27R",46.05,8.06,1650,270,
3,8,"XXAB",3000,60,"TURF",0,0,"18",46.08,8.08,,180,,"36",46.07,8.08,,360,
4,8,"XXAB",3000,60,"ASP",0,1,"04",46.01,8.01,1600,,,"22",46.02,8.02,1600,,
5,8,"XXAB",80,80,"CON",1,0,"H2",,,,,,,,,,,
)");
  const Scene scene = open("<airfield src='runways.csv' ident='xxab'/>");
  const std::vector<terrain::Runway>& runways = scene.world().ground->layers().land_use()->runways();
  ASSERT_EQ(runways.size(), 2);
  const terrain::RunwayPlan& main = runways[0].plan();
  EXPECT_NEAR(main.width, 45.72, 1e-9);
  EXPECT_NEAR(main.ends[0].displaced, 152.4, 1e-9);
  EXPECT_EQ(main.ends[0].designator + main.ends[1].designator, "09L27R");
  EXPECT_EQ(main.kind, terrain::GroundKind::concrete);
  EXPECT_NEAR(height_at(scene, {46.05, 8.045}), 1625 * 0.3048, 0.012);
  EXPECT_NEAR(height_at(scene, {46.08, 8.08}), hills(8.08, 46.08), 0.5);
  EXPECT_THAT(warnings_, ElementsAre(HasSubstr("XXAB H2")));
  EXPECT_NEAR(scene.world().environment.conditions.elevation, 1600 * 0.3048, 1e-9);
  for (const world::LightGroup& group : *scene.world().lights)
    EXPECT_EQ(group.level > 0, group.name.find("/09L/") == 4 || group.name.find("/27R/") == 4) << group.name;

  EXPECT_THAT(error_of("<airfield src='runways.csv' ident='XXAA'/>"), HasSubstr("scene.xml:1: "));
  EXPECT_THAT(error_of("<airfield src='runways.csv'/>"), HasSubstr("ident"));
}

TEST_F(Land, ALakeIsLevelWaterAroundItsIslandsFromPolygonsOrAMask) {
  folder_.write(
      "lake.geojson",
      R"({"type":"Polygon","coordinates":[[[8.02,46.02],[8.04,46.02],[8.04,46.04],[8.02,46.04],[8.02,46.02]],
      [[8.028,46.028],[8.032,46.028],[8.032,46.032],[8.028,46.032],[8.028,46.028]]]})");
  testing::write_dem(folder_ / "classes.tif",
                     {.width = 50, .height = 50, .bounds = {8, 46, 8.1, 46.1}, .type = "Byte"},
                     [](double lon, double lat) {
                       const double from_middle = std::max(std::abs(lon - 8.03), std::abs(lat - 46.03));
                       return from_middle < 0.01 && from_middle > 0.002 ? 80 : 10;
                     });
  for (const char* area : {"src='lake.geojson'", "src='classes.tif' value='80'"}) {
    const Scene scene =
        open(fmt::format("<lake {} height='490'/>", area), "<weather><sea state='7'/></weather>");
    const Planet& planet = scene.world().ground->planet();
    for (const LatLon wet : {LatLon{46.0201, 8.03}, {46.025, 8.025}, {46.03, 8.0399}}) {
      EXPECT_NEAR(scene.footing_at(wet).water_height.value_or(0) - planet.sea_level(wet), 490, 0.01) << area;
      EXPECT_NEAR(top_at(scene, wet), 490, 0.02) << area;
    }
    for (const LatLon dry : {LatLon{46.0199, 8.03}, {46.03, 8.03}})
      EXPECT_FALSE(scene.footing_at(dry).water_height) << area;
  }
  EXPECT_NEAR(top_at(open("<lake src='lake.geojson'/>"), {46.025, 8.025}), 500, 6);
}

TEST_F(Land, TheWatersHeightHasTheWavesAndAShipRidesThem) {
  testing::write_dem(folder_ / "hills.tif", {.width = 9, .height = 9, .bounds = {8, 46, 8.1, 46.1}},
                     [](double, double) { return -50; });
  const LatLon where{46.05, 8.05};
  const auto open_at = [&](double seconds) {
    return open("<elevation src='hills.tif' sea='true'/>",
                "<weather><sea><wave height='4' length='600' period='20'/></sea></weather>"
                "<scenery><entity model='ship' pos='46.05,8.05,0' clamp='conformal'/></scenery>",
                from_seconds(seconds));
  };
  const Scene first = open_at(3);
  const Scene later = open_at(8);
  const double sea_level = first.world().ground->planet().sea_level(where);
  const double water = first.footing_at(where).water_height.value_or(0) - sea_level;
  const double quarter_on = later.footing_at(where).water_height.value_or(0) - sea_level;
  EXPECT_NEAR(std::hypot(water, quarter_on), 2, 0.01);

  // It heads north with the wave, so what is astern now is under it soon.
  const Pose& ship = first.world().entities[0].pose;
  EXPECT_NEAR(to_geodetic(earth, ship.position).height - sea_level, water, 0.03);
  EXPECT_NEAR(attitude_of(earth, ship).pitch, -quarter_on * 360 / 600, 0.03);
}

TEST_F(Land, RaysHitBuildingsAndMissTheirCourtyards) {
  testing::write_dem(folder_ / "hills.tif", {.width = 9, .height = 9, .bounds = {8, 46, 8.1, 46.1}},
                     [](double, double) { return 500; });
  // In UTM, where 46.05 N 8.05 E is at 426507, 5100042. The second runs clockwise.
  folder_.write(
      "town.geojson",
      R"({"type":"FeatureCollection","crs":{"type":"name","properties":{"name":"EPSG:32632"}},"features":[
    {"type":"Feature","properties":{"height":"100 ft"},"geometry":{"type":"Polygon","coordinates":[
      [[426457,5099992],[426557,5099992],[426557,5100092],[426457,5100092],[426457,5099992]],
      [[426487,5100022],[426527,5100022],[426527,5100062],[426487,5100062],[426487,5100022]]]}},
    {"type":"Feature","properties":{"building:levels":"5"},"geometry":{"type":"Polygon","coordinates":[
      [[426470,5101120],[426470,5101190],[426570,5101190],[426570,5101120],[426470,5101120]]]}}]})");
  const Scene scene = open("<buildings src='town.geojson'/>");
  EXPECT_NEAR(top_at(scene, {46.05, 8.05}), 500, 0.02);
  EXPECT_NEAR(top_at(scene, {46.0503, 8.05}), 530.48, 0.05);
  EXPECT_NEAR(top_at(scene, {46.05, 8.05045}), 530.48, 0.05);
  EXPECT_NEAR(top_at(scene, {46.06, 8.05}), 516.5, 0.05);
  EXPECT_NEAR(range_along(scene, std::array{46.04, 8.05, 510.0, 46.05, 8.05, 510.0}), 1111.6 - 50, 12);
  EXPECT_NEAR(height_at(scene, {46.06, 8.05}), 500, 0.02);
}

TEST_F(Land, ModelsStandAtTheirPointsTurnedAndScaled) {
  folder_.write("slab.obj",
                "v -5 0 -1\nv 5 0 -1\nv 5 4 -1\nv -5 4 -1\nv 5 4 1\nv -5 4 1\nf 1 2 3 4\nf 4 3 5 6\n");
  folder_.write("points.csv", "Latitude;Longitude;heading;scale\n46,02;8,02;0;\n46,03;8,03;90;3\n");
  const Scene scene = open("<models src='points.csv' model='slab.obj'/>");
  EXPECT_NEAR(top_at(scene, {46.02, 8.02}) - height_at(scene, {46.02, 8.02}), 4, 0.02);
  EXPECT_NEAR(top_at(scene, {46.03, 8.03}) - height_at(scene, {46.03, 8.03}), 12, 0.02);
  const auto is_covered = [&](const LatLon& where) {
    return top_at(scene, where) > height_at(scene, where) + 1;
  };
  EXPECT_NE(is_covered({46.02 + 3e-5, 8.02}), is_covered({46.03 + 9e-5, 8.03}));
}

TEST_F(Land, MistakesAreNamedWithTheirCures) {
  folder_.write("line.geojson", R"({"type":"LineString","coordinates":[[8,46],[8.1,46]]})");
  folder_.write("noise.shp", "not a shapefile");
  EXPECT_THAT(error_of("<forest src='line.geojson'/>"), HasSubstr("holds no polygon"));
  EXPECT_THAT(error_of("<buildings src='noise.shp'/>"), HasSubstr("GDAL cannot read"));
  EXPECT_THAT(error_of("<lake/>"), HasSubstr("needs an area"));
  EXPECT_THAT(error_of("<lake points='46,8 46.1,8'/>"), HasSubstr("three corners"));
  EXPECT_THAT(error_of("<airfield start='46,8' end='47,8'/>"), HasSubstr("m long"));
  EXPECT_THAT(error_of("<airfield start='46,8' end='46.01,8' designator='40'/>"), HasSubstr("from 1 to 36"));
  EXPECT_THAT(error_of("", "<weather visibility='-5'/>"), HasSubstr("visibility"));
  EXPECT_THAT(error_of("", "<weather><cloud base='900' top='500'/></weather>"),
              HasSubstr("not above its base"));
  EXPECT_THAT(error_of("", "<weather><fog start='50' end='20'/></weather>"),
              HasSubstr("not beyond its start"));
}

}  // namespace settling
}  // namespace
}  // namespace earthrise::query

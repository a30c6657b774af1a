// One raster at a time: what its numbers mean, and where they lie.

#include <random>

#include "terrain/fixture.h"

namespace earthrise::terrain {
namespace {

class RealDem : public TerrainTest, public ::testing::WithParamInterface<std::string> {};

TEST_P(RealDem, IsWithinACentimetreOfBilinearInterpolation) {
  SKIP_WITHOUT_SHARED_DATA();
  Source source{shared_data("terrain") / GetParam()};
  if (GetParam().find("feet") != std::string::npos) source.unit = 0.3048;
  const ReferenceDem reference(source.path, source.unit.value_or(1));
  const Ground ground = load({source});

  std::mt19937 random(1);
  std::uniform_real_distribution<double> share;
  double worst = 0;
  int compared = 0;
  for (int i = 0; i < 1000; ++i) {
    const double across = share(random);
    const auto [lat, lon] = reference.lat_lon_at(across, share(random));
    const std::optional<double> expected = reference.bilinear(lat, lon);
    if (!expected) continue;
    const GroundSample sample = ground.at({lat, lon});
    ASSERT_NEAR(sample.height, *expected, 0.01) << "at " << lat << ", " << lon;
    ASSERT_EQ(sample.source, source.path);
    worst = std::max(worst, std::abs(sample.height - *expected));
    ++compared;
  }
  fmt::print("{}: at worst {:.3f} mm off, at {} places\n", GetParam(), worst * 1000, compared);
  EXPECT_GT(compared, 700);
  EXPECT_THAT(warnings, IsEmpty());
}

INSTANTIATE_TEST_SUITE_P(Shared, RealDem,
                         ::testing::Values("earth/N35E138.hgt", "earth/N46E008.tif", "earth/N49W123.tif",
                                           "earth/N49W124.tif", "earth/SainteHelens.dem",
                                           "earth/etopo5_10min.tif", "earth/grindelwald_46m.tif",
                                           "earth/mississippi_delta_feet_100m.tif",
                                           "earth/mt_everest_90m.tif", "earth/mt_rainier_90m.tif",
                                           "earth/n00_e006_3arc_v2.dt1", "earth/rmnp-dem.tif",
                                           "earth/st_helens_crater_10m.tif", "moon/LDEM_4.LBL",
                                           "moon/apollo17_118m.tif", "moon/connecting_ridge_40m.tif",
                                           "moon/shackleton_200m.tif", "moon/south_pole_80s_400m.tif"),
                         [](const auto& each) {
                           std::string name = std::filesystem::path(each.param).stem();
                           std::ranges::replace(name, '-', '_');
                           return name;
                         });

using Heights = TerrainTest;

RasterSpec small_square() { return degrees({10, 45, 10.5, 45.5}, 0.01); }

TEST_F(Heights, StayAsMeasuredOutToTheLastPosts) {
  const Ground ground = load({dem("a.tif", small_square(), saddle)});
  EXPECT_LT(greatest_miss(ground, {45.005, 10.005}, {45.495, 10.495}, saddle), 0.001);
}

TEST_F(Heights, HonourScaleAndOffset) {
  RasterSpec spec = small_square();
  spec.type = "UInt16";
  spec.scale = 0.02;
  spec.offset = 1500;
  EXPECT_LT(greatest_miss(load({dem("a.tif", spec, saddle)}), {45.1, 10.1}, {45.4, 10.3}, saddle), 0.011);
}

TEST_F(Heights, HonourTheUnitThatTheFileOrTheUserNames) {
  const auto height_of_10000 = [&](const std::string& crs, const std::string& unit,
                                   std::optional<double> given) {
    RasterSpec spec = small_square();
    spec.crs = crs;
    spec.unit = unit;
    Source source = dem("a.tif", spec, flat(10000));
    source.unit = given;
    return load({source}).at({45.2, 10.2}).height;
  };
  EXPECT_NEAR(height_of_10000("EPSG:4326", "ft", {}), 3048, 0.001);
  EXPECT_NEAR(height_of_10000("EPSG:4326", "US survey foot", {}), 3048.006, 0.001);
  EXPECT_NEAR(height_of_10000("EPSG:4326+6360", "", {}), 3048.006, 0.001);
  EXPECT_NEAR(height_of_10000("EPSG:4326", "cm", {}), 100, 0.001);
  EXPECT_NEAR(height_of_10000("EPSG:4326", "m", 0.3048), 3048, 0.001);
}

TEST_F(Heights, ComeFromLunarRadiiWithoutLosingCentimetres) {
  RasterSpec spec = small_square();
  spec.crs = "IAU_2015:30100";
  spec.type = "Float64";
  const Ground ground = load({dem("a.tif", spec, flat(1737400 - 1234.567))});
  EXPECT_EQ(ground.planet().body().kind, BodyKind::moon);
  EXPECT_NEAR(ground.at({45.2, 10.2}).height, -1234.567, 0.001);
  EXPECT_NEAR(ground.at({45.2, 10.2}).height_ellipsoid, -1234.567, 0.001);
}

TEST_F(Heights, AreOverTheGeoidUnlessTheFileOrTheUserSaysOtherwise) {
  constexpr double geoid = 17.16;  // EGM96 at 0 N, 0 E.
  RasterSpec spec = degrees({-1, -1, 1, 1}, 0.1);
  const Source plain = dem("plain.tif", spec, flat(500));
  const Ground over_geoid = load({plain});
  EXPECT_NEAR(over_geoid.at({0, 0}).height_ellipsoid, 500 + geoid, 0.01);
  EXPECT_NEAR(over_geoid.ellipsoid_height({0, 0}, 2, Datum::ground), 502 + geoid, 0.01);
  EXPECT_NEAR(over_geoid.ellipsoid_height({0, 0}, 2, Datum::sea_level), 2 + geoid, 0.01);
  EXPECT_EQ(over_geoid.ellipsoid_height({0, 0}, 2, Datum::ellipsoid), 2);

  spec.crs = "EPSG:4979";
  for (const Source& source :
       {Source{.path = plain.path, .datum = Datum::ellipsoid}, dem("3d.tif", spec, flat(500))}) {
    const GroundSample sample = load({source}).at({0, 0});
    EXPECT_NEAR(sample.height, 500 - geoid, 0.01) << source.path;
    EXPECT_NEAR(sample.height_ellipsoid, 500, 0.001) << source.path;
  }
}

TEST_F(Heights, WrapRoundAGlobalRasterWhereverItsLongitudesStart) {
  const Surface wave = [](double lon, double) { return 3000 + 1000 * std::sin(glm::radians(lon + 40)); };
  // The last has a post on both ends of each row, as grids of nodes do.
  for (const RasterSpec& spec : {degrees({0, -90, 360, 90}, 1), degrees({-180, -90, 180, 90}, 1),
                                 degrees({-180.5, -90.5, 180.5, 90.5}, 1)}) {
    const Ground ground = load({dem("globe.tif", spec, wave)});
    // Chords of one degree miss the sine by 4 cm.
    for (const double lon : {-180, 0, 180, 358}) {
      EXPECT_LT(greatest_miss(ground, {20, lon - 2}, {21, lon + 2}, wave), 0.04)
          << spec.bounds[0] << " " << lon;
    }
  }
}

TEST_F(Heights, CrossTheAntimeridianInOneFileOrTwo) {
  const Surface ramp = [](double lon, double) { return 1000 + 500 * std::remainder(lon - 180, 360); };
  const Ground one = load({dem("across.tif", degrees({179, -17, 181, -16}, 0.02), ramp)});
  const Ground two = load({dem("west.tif", degrees({179, -17, 180, -16}, 0.02), ramp),
                           dem("east.tif", degrees({-180, -17, -179, -16}, 0.02), ramp)});
  for (const Ground* ground : {&one, &two}) {
    EXPECT_LT(greatest_miss(*ground, {-16.5, 179.8}, {-16.4, 180.2}, ramp), 0.001);
    EXPECT_LT(greatest_miss(*ground, {-16.5, -180.2}, {-16.4, -179.8}, ramp), 0.001);
  }
}

TEST_F(Heights, MeetAtEachPoleFromEveryMeridian) {
  const Surface tilted = [](double lon, double lat) {
    return 3000 + 10 * lat + 2000 * std::cos(glm::radians(lat)) * std::cos(glm::radians(lon));
  };
  const Ground ground = load({dem("globe.tif", degrees({-180, -90, 180, 90}, 1), tilted)});
  for (const double side : {-1, 1}) {
    EXPECT_LT(greatest_miss(ground, {89.99999 * side, -180}, {89.99999 * side, 180}, flat(3000 + 895 * side)),
              0.01);
  }
}

TEST_F(Heights, FollowAPolarProjectionOverThePole) {
  const Surface plane = [](double x, double y) { return 0.1 * x - 0.05 * y; };
  const Ground ground = load({dem("pole.tif", {100, 100, "IAU_2015:30135", {-5e4, -5e4, 5e4, 5e4}}, plane)});
  const Surface expected = [&](double lon, double lat) {
    const double reach = 2 * 1737400 * std::tan(glm::radians(90 + lat) / 2);
    return plane(reach * std::sin(glm::radians(lon)), reach * std::cos(glm::radians(lon)));
  };
  EXPECT_LT(greatest_miss(ground, {-90, -180}, {-89, 180}, expected), 0.001);
  EXPECT_NEAR(ground.slope_at({-90, 0}), glm::degrees(std::atan(std::hypot(0.1, 0.05))), 0.001);
}

TEST_F(Heights, LieWhereTheUserPlacesAFileThatDoesNotSay) {
  RasterSpec spec = small_square();
  spec.crs.clear();
  Source source = dem("bare.tif", spec, saddle);
  source.bounds = {10, 45, 10.5, 45.5};
  EXPECT_LT(greatest_miss(load({source}), {45.1, 10.1}, {45.4, 10.3}, saddle), 0.001);
}

TEST_F(Heights, GiveTheSlopeOfAPlane) {
  const RasterSpec utm{100, 100, "EPSG:32632", {499000, 4982000, 501000, 4984000}};
  const Ground ground = load({dem(
      "a.tif", utm, [](double x, double y) { return 2000 + 0.3 * (x - 500000) + 0.4 * (y - 4983000); })});
  // On its central meridian, a metre of ground is 0.9996 m of UTM.
  EXPECT_NEAR(ground.slope_at({45, 9}), glm::degrees(std::atan(0.5 * 0.9996)), 0.001);
}

TEST_F(Heights, AreAtSeaLevelBeyondAllData) {
  for (const Ground& ground : {load({dem("a.tif", small_square(), saddle)}), load({})}) {
    for (const LatLon& where : {LatLon{45.2, 10.51}, {-45.2, -169.8}, {90, 0}}) {
      EXPECT_EQ(ground.at(where).height, 0);
      EXPECT_EQ(ground.at(where).source, "");
      EXPECT_EQ(ground.slope_at(where), 0);
    }
  }
}

TEST_F(Heights, FillAVoidFromItsSurroundingsHoweverItIsMarked) {
  // The void lies where four blocks of the raster meet, and its rim rises by 36 m from west to east.
  const auto holed = [](double mark) {
    return [mark](double lon, double lat) {
      return std::hypot(lon - 10.256, lat - 45.244) < 0.02 ? mark : saddle(lon, lat);
    };
  };
  const Source below = dem("below.tif", degrees({9, 44, 12, 47}, 0.1), flat(100));
  RasterSpec spec = degrees({10, 45, 10.5, 45.5}, 0.001);
  for (const double mark : {double{NAN}, -32768.0, -3.4e38, -9999.0, -500.0}) {
    if (mark == -500) spec.nodata = mark;
    const Ground ground = load({below, dem("holed.tif", spec, holed(mark))});
    EXPECT_LT(greatest_miss(ground, {45.22, 10.23}, {45.27, 10.28}, saddle), 3) << mark;
    EXPECT_LT(greatest_miss(ground, {45.244, 10.23}, {45.244, 10.28}, saddle), 3) << mark;
    EXPECT_LT(greatest_step(ground, {45.244, 10.23}, {45.244, 10.28}, 500), 0.2) << mark;
  }
}

}  // namespace
}  // namespace earthrise::terrain

// What covers the ground: the sea, and imagery.

#include "terrain/fixture.h"

namespace earthrise::terrain {
namespace {

class Sea : public TerrainTest {
 public:
  /// Land rises eastwards from a coast at 10.2 E, and holds a basin 50 m below sea level.
  Source coast(const std::string& crs = "EPSG:4326") {
    RasterSpec spec = degrees({10, 45, 11, 46}, 0.01);
    spec.crs = crs;
    return dem("coast.tif", spec, [](double lon, double lat) {
      return std::hypot(lon - 10.7, lat - 45.5) < 0.1 ? -50 : 1000 * (lon - 10.2);
    });
  }
  static constexpr LatLon offshore{45.5, 10.1};
  static constexpr LatLon basin{45.5, 10.7};
};

TEST_F(Sea, CoversBathymetryUpToTheCoast) {
  const Ground ground = load({coast()});
  EXPECT_NEAR(ground.at(offshore).height, -100, 0.001);
  EXPECT_EQ(ground.at(offshore).water_height, 0);
  EXPECT_EQ(ground.at({45.5, 10.1999}).water_height, 0);
  EXPECT_FALSE(ground.at({45.5, 10.2001}).water_height);
}

TEST_F(Sea, LeavesAnEnclosedBasinDry) {
  const GroundSample sample = load({coast()}).at(basin);
  EXPECT_EQ(sample.height, -50);
  EXPECT_FALSE(sample.water_height);
}

TEST_F(Sea, LeavesDrainedLandDryEvenWhereItReachesTheEdge) {
  const Ground ground = load({dem("fens.tif", degrees({-0.3, 52.4, -0.2, 52.5}, 0.001), flat(-2.5))});
  EXPECT_EQ(ground.at({52.45, -0.25}).height, -2.5);
  EXPECT_FALSE(ground.at({52.45, -0.25}).water_height);
}

TEST_F(Sea, OfACoarserLayerDrownsNoMeasuredLand) {
  const Source island = dem("island.tif", degrees({10, 0, 10.2, 0.2}, 0.001), [](double lon, double lat) {
    return std::hypot(lon - 10.1, lat - 0.1) < 0.08 ? 12 : NAN;
  });
  const Ground ground = load({dem("ocean.tif", degrees({8, -2, 12, 2}, 0.1), flat(-1000)), island});
  const auto under_water = [&](const LatLon& where) { return ground.at(where).water_height ? 1 : 0; };
  EXPECT_EQ(worst_along({0.1, 10.022}, {0.1, 10.178}, 200, under_water), 0);
  EXPECT_EQ(ground.at({0.1, 10.19}).water_height, 0);
  EXPECT_EQ(ground.at({0.1, 10.19}).height, -1000);
}

TEST_F(Sea, IsAsTheUserSays) {
  Source source = coast();
  source.sea = true;
  EXPECT_EQ(load({source}).at(basin).water_height, 0);
  EXPECT_FALSE(load({source}).at({45.5, 10.4}).water_height);
  source.sea = false;
  EXPECT_FALSE(load({source}).at(offshore).water_height);
}

TEST_F(Sea, IsNotOnTheMoon) {
  Source source = coast("IAU_2015:30100");
  EXPECT_FALSE(load({source}).at(offshore).water_height);
  source.sea = true;
  EXPECT_FALSE(load({source}).at(offshore).water_height);
  EXPECT_FALSE(load({source}).at({0, 0}).water_height);
}

TEST_F(Sea, FollowsTheGeoidOverHeightsFromTheEllipsoid) {
  // South of India the geoid is about 100 m below the ellipsoid.
  Source source =
      dem("a.tif", degrees({78, 4, 79, 5}, 0.01), [](double lon, double) { return lon < 78.5 ? -150 : -50; });
  source.datum = Datum::ellipsoid;
  EXPECT_EQ(load({source}).at({4.5, 78.2}).water_height, 0);
  EXPECT_FALSE(load({source}).at({4.5, 78.8}).water_height);
}

struct Place {
  const char* name;
  LatLon where;
};

TEST_F(Sea, IsWhereSrtmHasZeros) {
  SKIP_WITHOUT_SHARED_DATA();
  const Ground island = load({earth_data("n00_e006_3arc_v2.dt1")});
  EXPECT_EQ(island.at({0.7, 6.3}).water_height, 0);
  EXPECT_EQ(island.at({0.7, 5.5}).water_height, 0) << "beyond the data";
  EXPECT_FALSE(island.at({0.27, 6.54}).water_height) << "Pico de São Tomé";

  const Ground vancouver = load({earth_data("N49W123.tif"), earth_data("N49W124.tif")});
  for (const Place& wet : {Place{"Strait of Georgia", {49.25, -123.6}},
                           {"English Bay", {49.3, -123.2}},
                           {"Burrard Inlet, east of the joint", {49.297, -122.98}}}) {
    EXPECT_EQ(vancouver.at(wet.where).water_height, 0) << wet.name;
  }
  EXPECT_FALSE(vancouver.at({49.25, -123.1}).water_height) << "the city";
}

TEST_F(Sea, FillsTheSeasOfAGlobalRasterButNotItsDepressions) {
  SKIP_WITHOUT_SHARED_DATA();
  const Ground ground = load({earth_data("etopo5_10min.tif")});
  for (const Place& wet : {Place{"Atlantic", {30, -40}},
                           {"antimeridian", {0, 180}},
                           {"North Pole", {90, 0}},
                           {"North Sea", {54, 4}},
                           {"Mediterranean", {34, 25}},
                           {"Adriatic", {43, 15}},
                           {"Black Sea", {43, 31}},
                           {"Baltic", {55.5, 18}},
                           {"Red Sea", {22, 38}},
                           {"Gulf of California", {27, -111}}}) {
    EXPECT_EQ(ground.at(wet.where).water_height, 0) << wet.name;
  }
  for (const Place& dry : {Place{"Schiphol", {52.31, 4.76}},
                           {"Dead Sea", {31.5, 35.35}},
                           {"Qattara", {29.7, 27.2}},
                           {"Caspian lowland", {47, 48.5}}}) {
    EXPECT_LE(ground.at(dry.where).height, 0) << dry.name;
    EXPECT_FALSE(ground.at(dry.where).water_height) << dry.name;
  }
}

class Imagery : public TerrainTest {
 public:
  using Rgb = std::array<uint8_t, 3>;

  /// Left of 10.5 E, and right of it.
  Source halves(const std::string& name, const RasterSpec& spec, Rgb left, Rgb right) {
    return {testing::write_imagery(folder / name, spec,
                                   [=](double lon, double) { return lon < 10.5 ? left : right; })};
  }
  Source blue_beneath() {
    return halves("blue.tif", degrees({8, 43, 13, 48}, 0.1), {0, 0, 255}, {0, 0, 255});
  }

  /// A virtual raster over `square` whose bands each hold `inside` and read one band of `from`.
  Source dressed(const Source& from, const std::vector<std::pair<int, std::string>>& bands) {
    std::string text = R"(<VRTDataset rasterXSize="100" rasterYSize="100"><SRS>EPSG:4326</SRS>
                          <GeoTransform>10, 0.01, 0, 46, 0, -0.01</GeoTransform>)";
    for (const auto& [band, inside] : bands) {
      text +=
          fmt::format(R"(<VRTRasterBand dataType="Byte">{}<SimpleSource><SourceFilename>{}</SourceFilename>
                             <SourceBand>{}</SourceBand></SimpleSource></VRTRasterBand>)",
                      inside, from.path.string(), band);
    }
    return {folder.write("dressed.vrt", text + "</VRTDataset>")};
  }

  /// Red, green, blue and alpha in 0..255.
  static std::array<long, 4> colour_at(const Ground& ground, const LatLon& where) {
    Reading reading;
    const std::vector<ColourSample> samples = ground.layers().colours(patch_at(where), reading);
    if (samples.empty()) return {};
    const glm::vec4 colour = glm::vec4(samples[0].colour, samples[0].alpha) * 255.0F;
    return {std::lround(colour.r), std::lround(colour.g), std::lround(colour.b), std::lround(colour.a)};
  }

  RasterSpec square = degrees({10, 45, 11, 46}, 0.01);
  static constexpr LatLon on_left{45.5, 10.25};
  static constexpr LatLon on_right{45.5, 10.75};
};

TEST_F(Imagery, IsToldFromElevationAndInterpolated) {
  const Ground ground = load({halves("a.tif", square, {200, 100, 50}, {20, 40, 60})});
  EXPECT_THAT(colour_at(ground, on_left), ElementsAre(200, 100, 50, 255));
  EXPECT_THAT(colour_at(ground, {45.5, 10.5}), ElementsAre(110, 70, 55, 255));
  EXPECT_EQ(colour_at(ground, {45.5, 11.01})[3], 0);
  EXPECT_EQ(ground.at(on_left).source, "");
}

TEST_F(Imagery, ShowsWhatLiesBeneathOnlyWhereAllBandsHaveNoData) {
  square.nodata = 0;
  const Ground ground = load({halves("a.tif", square, {200, 0, 0}, {0, 0, 0}), blue_beneath()});
  EXPECT_THAT(colour_at(ground, on_left), ElementsAre(200, 0, 0, 255));
  EXPECT_THAT(colour_at(ground, on_right), ElementsAre(0, 0, 255, 255));
  const auto darkening = [&](const LatLon& where) {
    const auto colour = colour_at(ground, where);
    return 1 - static_cast<double>(colour[0]) / 200 - static_cast<double>(colour[2]) / 255;
  };
  EXPECT_LT(worst_along({45.5, 10.49}, {45.5, 10.51}, 40, darkening), 0.01) << "no dark fringe";
}

TEST_F(Imagery, HonoursAlphaAndTheOrderOfBands) {
  const Source bands = halves("a.tif", square, {255, 100, 50}, {0, 100, 50});
  const Ground ground = load({blue_beneath(), dressed(bands, {{3, "<ColorInterp>Blue</ColorInterp>"},
                                                              {2, "<ColorInterp>Green</ColorInterp>"},
                                                              {1, "<ColorInterp>Red</ColorInterp>"},
                                                              {1, "<ColorInterp>Alpha</ColorInterp>"}})});
  EXPECT_THAT(colour_at(ground, on_left), ElementsAre(255, 100, 50, 255));
  EXPECT_THAT(colour_at(ground, on_right), ElementsAre(0, 0, 255, 255));
}

TEST_F(Imagery, InterpolatesAPalettesColoursAndNotItsIndices) {
  const Source indices = halves("a.tif", square, {0, 0, 0}, {2, 2, 2});
  const Ground ground = load({dressed(indices, {{1, R"(<ColorInterp>Palette</ColorInterp><ColorTable>
      <Entry c1="200" c2="100" c3="0"/><Entry c1="255" c2="255" c3="255"/><Entry c1="0" c2="20" c3="40"/>
      </ColorTable>)"}})});
  EXPECT_THAT(colour_at(ground, on_left), ElementsAre(200, 100, 0, 255));
  EXPECT_THAT(colour_at(ground, {45.5, 10.5}), ElementsAre(100, 60, 20, 255));
}

TEST_F(Imagery, StretchesSixteenBitsWithoutClippingAnyBand) {
  square.type = "UInt16";
  square.scale = 1.0 / 16;
  const auto colour = colour_at(load({halves("a.tif", square, {60, 240, 120}, {10, 20, 30})}), on_left);
  EXPECT_GT(colour[1], 180);
  EXPECT_NEAR(colour[0], colour[1] / 4.0, 1);
  EXPECT_NEAR(colour[2], colour[1] / 2.0, 1);
}

TEST_F(Imagery, AbuttingFilesLeaveNoSeam) {
  const Rgb red{200, 0, 0};
  const Ground ground =
      load({halves("west.tif", degrees({10, 45, 10.5, 46}, 0.002), red, red),
            halves("east.tif", degrees({10.5, 45, 10.6, 46}, 0.002), red, red), blue_beneath()});
  EXPECT_EQ(worst_along({45.5, 10.45}, {45.5, 10.55}, 200,
                        [&](const LatLon& where) { return colour_at(ground, where)[2]; }),
            0);
}

}  // namespace
}  // namespace earthrise::terrain

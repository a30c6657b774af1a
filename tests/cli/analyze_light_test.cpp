#include <set>

#include "analyze.h"
#include "media/image_file.h"

namespace earthrise::testing {
namespace {
namespace analyzed_light {

using ::testing::HasSubstr;

constexpr const char* nodal_cycle = "--from 2005-01-01 --to 2023-08-08 --step-hours 6";

TEST_F(Analyze, TheBestPostsAtTheSouthPoleHaveThePublishedLightAndTheirMarchedHorizons) {
  SKIP_WITHOUT_SHARED_DATA();
  take("moon/south_pole_80s_400m.tif", "pole.tif");
  answer(fmt::format("analyze illumination pole.tif {} --around -90,0,18000 -o out", nodal_cycle));
  const ReadMap light(folder_ / "out/average_illumination.tif");
  const ReadMap visible(folder_ / "out/visible.tif");
  const ReferenceDem dem(folder_ / "pole.tif");
  const auto on_map = [](double lat, double lon) {
    const double out = 2 * lunar_radius * std::tan((90 + lat) * a_degree / 2);
    return std::pair(out * std::sin(lon * a_degree), out * std::cos(lon * a_degree));
  };
  const ReadTable published(read_file(shared_data("terrain/moon/published_illumination.csv")));
  std::string places = "lat,lon\n";
  std::vector<size_t> posts;
  for (size_t row = 0; row < 2; ++row) {
    const auto [x, y] = on_map(published("lat_deg", row), published("lon_east_deg", row));
    size_t best = 0;
    float most = -1;
    for (size_t cell = 0; cell < light.values.size(); ++cell) {
      const std::array<double, 2> post = light.map_place_of(cell);
      if (std::hypot(post[0] - x, post[1] - y) <= 400 && light.values[cell] > most)
        most = light.values[best = cell];
    }
    EXPECT_NEAR(100 * light.values[best], published("average_illumination_pct", row), 3);
    EXPECT_NEAR(100 * visible.values[best], published("sun_visible_pct", row), 3);
    const auto [lat, lon] = light.lat_lon_of(best);
    const ReadTable skyline(
        answer(fmt::format("analyze horizon pole.tif --site {:.12f},{:.12f} --azimuths 45", lat, lon)));
    double worst = 0;
    for (size_t n = 0; n < skyline.rows; ++n)
      worst = std::max(worst, std::abs(skyline("elevation", n) -
                                       marched_skyline([&](double a, double b) { return dem.bilinear(a, b); },
                                                       lat, lon, 0, skyline("azimuth", n))));
    EXPECT_LT(worst, 0.05);
    RecordProperty(fmt::format("site{}", row),
                   fmt::format("{} {} {}", light.values[best], visible.values[best], worst));
    places += fmt::format("{:.12f},{:.12f}\n", lat, lon);
    posts.push_back(best);
  }
  const auto [x, y] = on_map(-89.67, 129.78);
  EXPECT_EQ(ReadMap(folder_ / "out/permanent_shadow.tif").at(x, y), 1);

  const ReadTable sites(answer(fmt::format("analyze illumination pole.tif {} --points -", nodal_cycle),
                               places + "-89.67,129.78\n"));
  for (size_t row = 0; row < 2; ++row) {
    EXPECT_NEAR(sites("average_illumination", row), light.values[posts[row]], 0.01);
    EXPECT_NEAR(sites("visible", row), visible.values[posts[row]], 0.01);
  }
  EXPECT_EQ(sites("visible", 2), 0);
}

TEST_F(Analyze, AMapOfOneInstantAgreesWithTheRenderedSunlight) {
  SKIP_WITHOUT_SHARED_DATA();
  take("moon/south_pole_80s_400m.tif", "pole.tif");
  constexpr double altitude = 100e3;
  answer(
      "analyze illumination pole.tif --from 2026-12-01 --to 2026-12-01 --around -90,0,20000 --resolution 100 "
      "-o out");
  answer(
      "render pole.tif --time 2026-12-01 --camera -90,0,100000,0,-90,0 --fov 20 --size 64x64 --quality basic "
      "-o a.png --range r.tif --sunlight s.tif");
  const ReadMap map(folder_ / "out/average_illumination.tif");
  const ReadMap range(folder_ / "r.tif");
  const ReadMap rendered(folder_ / "s.tif");
  int agreed = 0;
  double lit = 0;
  for (int n = 0; n < 64 * 64; ++n) {
    const std::div_t pixel = std::div(n, 64);
    const double right = (pixel.rem - 31.5) / 32 * std::tan(10 * a_degree);
    const double up = (31.5 - pixel.quot) / 32 * std::tan(10 * a_degree);
    const double depth = range.values[n] / std::hypot(1, right, up);
    const double scale = depth * lunar_radius / (lunar_radius + altitude - depth);
    agreed += std::abs(map.at(right * scale, up * scale) - rendered.values[n]) < 0.2 ? 1 : 0;
    lit += rendered.values[n] / (64 * 64);
  }
  EXPECT_NEAR(lit, 0.5, 0.35);
  EXPECT_GT(agreed, 0.96 * 64 * 64);
  RecordProperty("agreed", agreed);
}

TEST_F(Analyze, TheMoonsEquatorHasHalfADayOfSunAndTheFluxOfTheCosineLaw) {
  write_dem(folder_ / "plain.tif", {40, 40, "IAU_2015:30100", {-0.1, -0.1, 0.1, 0.1}},
            [](double, double) { return 0; });
  // Twelve lunar days, from midnight.
  constexpr double hours = 12 * 708.73;
  const std::string question =
      "analyze illumination plain.tif --from 2027-01-07T20:00Z --to 2027-12-28T04:00Z --albedo 0.1 "
      "--step-hours 2";
  const ReadTable site(answer(question + " --panel 0,0 --points - -o site", "lat,lon\n0,0\n"));
  answer(question + " --panel 90,90 -o map");
  const auto on_map = [&](const std::string& name) {
    return ReadMap(folder_ / "map" / (name + ".tif")).at(0, 0);
  };
  for (const std::string name : {"average_illumination", "visible", "longest_dark_hours", "absorbed_flux"})
    EXPECT_NEAR(on_map(name) / site(name), 1, 0.006) << name;
  EXPECT_NEAR(site("average_illumination"), 0.5, 0.003);
  EXPECT_NEAR(site("longest_dark_hours"), 708.73 / 2, 4);
  EXPECT_NEAR(site("absorbed_flux"), 0.9 * 1361 / std::numbers::pi, 3);
  EXPECT_NEAR(site("solar_energy") / (1.361 * hours / std::numbers::pi), 1, 0.01);
  EXPECT_NEAR(on_map("solar_energy") / (1.361 * hours / std::numbers::pi / 2), 1, 0.01);
  EXPECT_NEAR(ReadTable(answer(question + " --panel tracking --points -", "lat,lon\n0,0\n"))("solar_energy") /
                  (1.361 * hours / 2),
              1, 0.01);
  EXPECT_EQ(ReadTable(read_file(folder_ / "site/site-1.csv")).rows, 4252U);
  EXPECT_TRUE(media::read_image(folder_ / "site/site-1.png"));
  EXPECT_EQ(read_json(folder_ / "map/illumination.json")["options"]["panel"], "90,90");
}

TEST_F(Analyze, ClearAirLeavesTheDirectSunlightOfTheStandardSpectrum) {
  folder_.write("sea.xml", R"(<scene><terrain body="earth"/></scene>)");
  // In early April the Sun is one astronomical unit away.
  answer(
      "analyze illumination sea.xml --from 2027-04-04T05:00Z --to 2027-04-04T12:10Z --step-hours 0.05 "
      "--panel "
      "tracking --points - -o out",
      "lat,lon\n5.6,0\n");
  const ReadTable day(read_file(folder_ / "out/site-1.csv"));
  const auto flux_at = [&](double elevation) {
    size_t row = 0;
    while (day("elevation", row) < elevation) ++row;
    return day("panel_flux", row);
  };
  EXPECT_EQ(day("panel_flux", 0), 0);
  // ASTM G173 gives 900 for an air mass of 1.5. Overhead, 70% arrives.
  EXPECT_NEAR(flux_at(std::asin(1 / 1.5) / a_degree), 900, 55);
  EXPECT_NEAR(flux_at(88), 0.7 * 1361, 3);
  EXPECT_LT(flux_at(5), flux_at(88) / 3);
}

TEST_F(Analyze, TheSkylinesPlotHasTheTracksOfTheSunAndTheEarth) {
  write_smooth_moon();
  answer("analyze horizon smooth.xml --site -60,0 --from 2027-01-01 --to 2027-01-31 -o out");
  const media::Image plot = media::read_image(folder_ / "out/horizon.png").value();
  // Degrees, on the plot's axis. The key lies above these rows.
  const auto azimuths_in = [&](const std::array<uint8_t, 3>& ink) {
    std::set<int> found;
    for (size_t n = size_t{75} * plot.width; 4 * n < plot.rgba.size(); ++n) {
      if (std::ranges::equal(ink, std::span(plot.rgba).subspan(4 * n, 3)))
        found.insert((static_cast<int>(n % plot.width) - 90) * 360 / (plot.width - 120));
    }
    return found;
  };
  // The Sun goes from the east through the north to the west, and the Earth librates about the north.
  const std::set<int> sun = azimuths_in({230, 145, 0});
  for (const int azimuth : {5, 45, 85, 275, 315}) EXPECT_TRUE(sun.contains(azimuth)) << azimuth;
  EXPECT_GT(*sun.upper_bound(100), 260);
  const std::set<int> earth = azimuths_in({30, 110, 200});
  ASSERT_TRUE(earth.contains(3) && earth.contains(356));
  EXPECT_GT(*earth.upper_bound(11), 348);
}

TEST_F(Analyze, TheEarthStaysOverTheNearSideAndAHabitatShadesItsSite) {
  write_smooth_moon();
  const std::string month = "--from 2027-01-07T20:00Z --to 2027-02-06T09:00Z --points -";
  const ReadTable earth(
      answer("analyze illumination smooth.xml --target earth " + month, "lat,lon\n10,20\n10,200\n"));
  EXPECT_EQ(earth("average_illumination", 0), 1);
  EXPECT_EQ(earth("visible", 1), 0);
  // A wall 10 m high, 10 m to the east, hides the first quarter of the day.
  folder_.write(
      "wall.xml",
      R"(<scene><terrain body="moon"/><frame pos="0,0,0"/><scenery><entity shape="box" size="2,60,20" at="11,0,0"/></scenery></scene>)");
  EXPECT_NEAR(
      ReadTable(answer("analyze illumination wall.xml " + month, "lat,lon\n0,0\n"))("average_illumination"),
      0.375, 0.005);
}

TEST_F(Analyze, MadeUpDetailCountsOnlyIfAskedFor) {
  folder_.write("rough.xml", R"(<scene><terrain body="moon"><detail seed="3" rocks="0"/></terrain></scene>)");
  const Outcome plain = attempt("analyze horizon rough.xml --site 10,20 --azimuths 4");
  EXPECT_THAT(plain.err, HasSubstr("--detail"));
  EXPECT_NEAR(ReadTable(plain.out)("elevation"), 0, 0.003);
  EXPECT_GT(std::abs(ReadTable(answer("analyze horizon rough.xml --site 10,20 --azimuths 4 --detail"))(
                "elevation")),
            0.1);
}

TEST_F(Analyze, APlaneHasItsSlopeAndAspectAndADrapeShowsThemInTheDark) {
  // It falls to the south-west at 45 degrees in the east, and is level in the west.
  write_dem(folder_ / "plane.tif", {200, 150, "EPSG:32632", {499000, 5e6, 501000, 5e6 + 1500}},
            [](double x, double y) {
              return x < 500000 ? 3000 : 3000 + (x - 500000 + y - 5e6 - 750) / std::numbers::sqrt2 / 0.9996;
            });
  answer("analyze slope plane.tif -o out --baseline 40");
  EXPECT_NEAR(ReadMap(folder_ / "out/slope.tif").at(500500, 5e6 + 700), 45, 0.01);
  EXPECT_NEAR(ReadMap(folder_ / "out/aspect.tif").at(500500, 5e6 + 700), 225, 0.02);
  const ReadMap roughness(folder_ / "out/roughness.tif");
  EXPECT_LT(roughness.at(500500, 5e6 + 700), 0.01);
  EXPECT_GT(roughness.at(500001, 5e6 + 1200), 10);
  EXPECT_EQ(roughness.placed, ReadMap(folder_ / "plane.tif").placed);

  folder_.write(
      "draped.xml",
      R"(<scene><terrain><elevation src="plane.tif"/><drape src="out/slope.tif" colour-map="jet" range="0,45"/></terrain></scene>)");
  for (const std::string quality : {"basic", "high", "low"}) {
    answer(fmt::format(
        "{} a.png draped.xml --camera 45.1602,9,5500,0,-90,0 --time 2027-01-07T23:00Z --size 160x120 "
        "--validate --quality {}",
        quality == "low" ? "run --headless --duration 1 --rate 5 --screenshot" : "render -o", quality));
    const media::Image picture = media::read_image(folder_ / "a.png").value();
    const auto red_over_blue = [&](size_t x, size_t y) {
      return picture.rgba[4 * (160 * y + x)] - picture.rgba[4 * (160 * y + x) + 2];
    };
    for (size_t y = 45; y < 75; ++y) EXPECT_LT(red_over_blue(72, y), -60) << quality << " " << y;
    EXPECT_GT(red_over_blue(90, 60), 60) << quality;
    for (size_t y = 0; y < 90; ++y) EXPECT_NEAR(red_over_blue(3, y), 0, 25) << quality << " " << y;
    EXPECT_GT(red_over_blue(92, 103) - red_over_blue(20, 103), 200) << "the legend, at " << quality;
  }
  EXPECT_THAT(attempt("render plane.tif --drape out/slope.png -o a.png").err, HasSubstr("not its plot"));
}

TEST_F(Analyze, SaysWhatIsWrong) {
  write_dem(folder_ / "slope.tif", {20, 20, "IAU_2015:30100", {30, 10, 30.1, 10.1}},
            [](double, double) { return 0; });
  const std::string day = " --from 2027-01-01 --to 2027-01-02";
  for (const auto& [line, status, complaint] : std::vector<std::tuple<std::string, int, std::string>>{
           {"illumination slope.tif" + day, 2, "-o DIR"},
           {"illumination slope.tif -o out --from tomorrow --to 2027-01-02", 2, "is not a time"},
           {"illumination slope.tif -o out --from 2027-01-03 --to 2027-01-02", 1, "before --from"},
           {"illumination slope.tif -o out --target moon" + day, 1, "Aim at sun, earth"},
           {"illumination slope.tif -o out --around 30,10,500" + day, 1, "latitude comes first"},
           {"horizon slope.tif --site 95,0", 2, "LAT,LON"},
           {"comms slope.tif --site 10.05,30.05 --target LRO" + day, 1, "no kernels"},
           {"slope slope.tif -o .", 1, "would be lost"}}) {
    const Outcome outcome = attempt("analyze " + line);
    EXPECT_EQ(outcome.status, status) << line;
    EXPECT_THAT(outcome.err, HasSubstr(complaint)) << line;
  }
  EXPECT_EQ(attempt("analyze").status, 2);
}

}  // namespace analyzed_light
}  // namespace
}  // namespace earthrise::testing

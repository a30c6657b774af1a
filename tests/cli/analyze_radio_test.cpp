#include "analyze.h"
#include "support/kernels.h"

namespace earthrise::testing {
namespace {
namespace analyzed_radio {

double overlap_of(const std::vector<float>& ours, const std::vector<float>& theirs) {
  double both = 0;
  double either = 0;
  for (size_t n = 0; n < ours.size(); ++n) {
    both += ours[n] > 0 && theirs.at(n) > 0 ? 1 : 0;
    either += ours[n] > 0 || theirs.at(n) > 0 ? 1 : 0;
  }
  EXPECT_GT(either, 200);
  return both / either;
}

TEST_F(Analyze, AViewshedIsThatOfGdalAndOfLinesOfSight) {
  SKIP_WITHOUT_SHARED_DATA();
  take("earth/mt_rainier_90m.tif", "rainier.tif");
  take("moon/shackleton_200m.tif", "moon.tif");
  ASSERT_EQ(Process(words_of("gdalwarp -q -t_srs EPSG:32610 -tr 90 90 -te 577800 5168700 613800 5204700 -r "
                             "bilinear -ot Float32 rainier.tif earth.tif"),
                    folder_)
                .wait()
                .status,
            0);
  for (const auto& [name, cell] :
       {std::pair<std::string, size_t>("moon", 100 * 256 + 70), {"earth", 400 * 260 + 210}}) {
    const ReadMap dem(folder_ / (name + ".tif"));
    const auto [lat, lon] = dem.lat_lon_of(cell);
    answer(fmt::format("analyze viewshed {}.tif --site {:.10f},{:.10f} --height 30 --target-height 2 -o out",
                       name, lat, lon));
    const ReadMap ours(folder_ / "out/viewshed.tif");
    ASSERT_EQ(ours.values.size(), dem.values.size());
    std::string lines = "lat,lon,height,to_lat,to_lon,to_height\n";
    std::vector<float> some;
    for (size_t n = 0; n < dem.values.size(); n += 7) {
      if (dem.values[n] < -30000) continue;
      const std::array<double, 2> to = dem.lat_lon_of(n);
      lines += fmt::format("{:.10f},{:.10f},{:.4f},{:.10f},{:.10f},{:.4f}\n", lat, lon, dem.values[cell] + 30,
                           to[0], to[1], dem.values[n] + 2);
      some.push_back(ours.values[n]);
    }
    folder_.write("lines.csv", lines);
    const ReadTable sight(
        Process({"sh", "-c", fmt::format("\"$0\" query los {}.tif < lines.csv", name), PROGRAM}, folder_)
            .wait()
            .out);
    std::vector<float> seen(sight.rows);
    for (size_t n = 0; n < sight.rows; ++n) seen[n] = static_cast<float>(sight("visible", n));
    EXPECT_GT(overlap_of(some, seen), 0.98) << name;
    RecordProperty(name, std::to_string(overlap_of(some, seen)));
    if (name != "earth") continue;
    const auto [x, y] = dem.map_place_of(cell);
    ASSERT_EQ(Process(words_of(fmt::format(
                          "gdal_viewshed -q -cc 1 -ox {} -oy {} -oz 30 -tz 2 earth.tif theirs.tif", x, y)),
                      folder_)
                  .wait()
                  .status,
              0);
    // GDAL takes a void for a pit.
    std::vector<float> measured = ours.values;
    for (size_t n = 0; n < measured.size(); ++n) measured[n] *= dem.values[n] < -30000 ? 0 : 1;
    const double overlap = overlap_of(measured, ReadMap(folder_ / "theirs.tif").values);
    EXPECT_GT(overlap, 0.9);
    RecordProperty("gdal", std::to_string(overlap));
  }
}

TEST_F(Analyze, TwoMastsOverTheSeaReachAsFarAsTheRadioHorizonAndTheirFresnelZoneLess) {
  folder_.write("sea.xml", R"(<scene><terrain body="earth"/></scene>)");
  write_smooth_moon();
  const auto link = [&](const std::string& scene, double radius, double metres, const std::string& more) {
    return ReadTable(answer(fmt::format(
        "analyze comms {} --site 0,0 --height 100 --other-site 0,{:.9f} --other-height 100 -o out{}", scene,
        metres / radius / a_degree, more)));
  };
  constexpr double radius = 6378137;
  for (const auto& [factor, option] : {std::pair(4.0 / 3, ""), {1.0, " --refraction 1"}}) {
    const double horizon = 2 * std::sqrt(2 * factor * radius * 100);
    EXPECT_EQ(link("sea.xml", radius, 0.99 * horizon, option)("contact"), 1) << factor;
    EXPECT_EQ(link("sea.xml", radius, 1.01 * horizon, option)("contact"), 0) << factor;
  }
  // Halfway, 30 km leave 100 m less the bulge; and the zone's radius is half the root of wavelength times
  // length.
  const double clearance = 100 - 30e3 * 30e3 / (8 * lunar_radius);
  for (const double zones : {0.57, 0.63}) {
    const double megahertz = 299.792458 * 30e3 / std::pow(2 * clearance / zones, 2);
    const ReadTable found = link("smooth.xml", lunar_radius, 30e3, fmt::format(" --frequency {}", megahertz));
    EXPECT_NEAR(found("fresnel_clearance"), zones, 0.002);
    EXPECT_EQ(found("contact"), zones > 0.6 ? 1 : 0);
  }
}

TEST_F(Analyze, WindowsWithTheEarthOpenAndCloseAsItCrossesTheHorizon) {
  write_smooth_moon();
  const ReadTable windows(
      answer("analyze comms smooth.xml --site -88,0 --height 500 --from 2027-01-01 --to 2027-03-01 "
             "--step-hours 6 -o out"));
  ASSERT_GE(windows.rows, 2U);
  std::string ends = "lat,lon,utc,target\n";
  for (const std::string& utc : {windows.columns.at("end")[0], windows.columns.at("start")[1]})
    ends += "-88,0," + utc + ",earth\n";
  const ReadTable sky(answer("query sky smooth.xml", ends));
  for (size_t n = 0; n < 2; ++n)
    EXPECT_NEAR(sky("elevation", n), -std::acos(lunar_radius / (lunar_radius + 500)) / a_degree, 0.001);
}

TEST_F(Analyze, TheAirLiftsTheMoonByTheBendingOfARayThroughIt) {
  // A level ray from sea level, through the reference air of ITU-R P.834, by Snell's law for spheres.
  const auto index_at = [](double km) { return 1 + 315e-6 * std::exp(-0.1361 * km); };
  double bending = 0;
  for (int step = 0; step < 10000; ++step) {
    const double root = (step + 0.5) * 1e-3;
    const double km = root * root;
    const double cosine = 6371 * index_at(0) / ((6371 + km) * index_at(km));
    bending += 0.1361 * (index_at(km) - 1) / index_at(km) / std::tan(std::acos(cosine)) * 2 * root * 1e-3;
  }
  folder_.write("sea.xml", R"(<scene><terrain body="earth"/></scene>)");
  for (const auto& [lift, option] : {std::pair(bending / a_degree, ""), {0.0, " --refraction 1"}}) {
    const ReadTable windows(answer(
        std::string("analyze comms sea.xml --site 0,0 --height 0.1 --target moon --from 2027-01-01 --to "
                    "2027-01-03 --step-hours 1") +
        option));
    const ReadTable sky(answer("query sky sea.xml",
                               "lat,lon,utc,target\n0,0," + windows.columns.at("end").at(0) + ",moon\n"));
    EXPECT_NEAR(sky("elevation"), -lift, 0.04) << option;
  }
}

TEST_F(Analyze, ARelayIsHiddenByTheMoonAndMustSeeTheEarthIfAsked) {
  SKIP_WITHOUT_CSPICE();
  // It stands still among the stars, so the Moon turns the site away from it for part of each turn.
  folder_.write("relay.bsp",
                spk_of({{-77, 301, new_year_2026 - 1e6, new_year_2026 + 1e7, {5000, 0, 0}, {}}}));
  folder_.write("relay.xml",
                R"(<scene><terrain body="moon"/><spice><kernel src="relay.bsp"/></spice></scene>)");
  const auto hours_with = [&](const std::string& more) {
    const ReadTable windows(
        answer("analyze comms relay.xml --site 0,180 --height 0 --target=-77 --from 2026-01-01 --to "
               "2026-01-28T07:43Z --step-hours 3" +
               more));
    double hours = 0;
    for (size_t n = 0; n < windows.rows; ++n) hours += windows("hours", n);
    return hours;
  };
  constexpr double turn = 655.72;
  const double seen = turn * std::acos(1737.4 / 5000) / std::numbers::pi;
  EXPECT_NEAR(hours_with(""), seen, 1);
  EXPECT_NEAR(hours_with(" --relay"), seen - turn * std::asin(1737.4 / 5000) / std::numbers::pi, 10);
}

}  // namespace analyzed_radio
}  // namespace
}  // namespace earthrise::testing

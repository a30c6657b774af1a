#include <ogrsf_frmts.h>

#include "analyze.h"

namespace earthrise::testing {
namespace {
namespace analyzed_routes {

using ::testing::HasSubstr;

constexpr double metres_in_degree = lunar_radius * a_degree;

/// A hill 60 m high between the waypoints, in metres east and north.
double hill(double east, double north) {
  return 500 + 60 * std::exp(-(east * east + north * north) / (150 * 150));
}

class Route : public Analyze {
 protected:
  Route() {
    write_dem(folder_ / "hill.tif", {161, 161, "IAU_2015:30100", {-0.0805, -0.0805, 0.0805, 0.0805}},
              [](double lon, double lat) { return hill(lon * metres_in_degree, lat * metres_in_degree); });
    folder_.write("stops.csv", "lat,lon,dwell (h)\n0,-0.025,0\n0,0.025,2\n0.01,0.02,0\n");
    write_fence(0.001, 0.03);
  }
  /// Across the way, between two latitudes.
  void write_fence(double south, double north) {
    folder_.write(
        "fence.geojson",
        fmt::format(
            R"({{"type":"Polygon","coordinates":[[[-0.004,{0}],[0.004,{0}],[0.004,{1}],[-0.004,{1}],[-0.004,{0}]]]}})",
            south, north));
  }
  /// It starts a day before sunrise.
  static std::string plan(const std::string& more) {
    return "analyze traverse hill.tif --waypoints stops.csv --keep-out fence.geojson --from 2026-12-16 "
           "--speed 0.05 -o out " +
           more;
  }
};

TEST_F(Route, WaitsForTheLightAndBreaksNoLimitWhenReplayed) {
  const ReadTable totals(
      answer(plan("--to 2026-12-22 --max-slope 8 --battery 200 --reserve 40 --solar 90 --drive-power 100 "
                  "--idle-power 2 --max-shadow-hours 60")));
  EXPECT_GT(totals("waiting_hours"), 10);
  const ReadTable route(read_file(folder_ / "out/route.csv"));
  std::string moments = "lat,lon,utc,target\n";
  for (size_t n = 0; n < route.rows; ++n)
    moments += fmt::format("{},{},{},sun\n", route("lat", n), route("lon", n), route.columns.at("utc")[n]);
  const ReadTable sun(answer("query sky hill.tif", moments));
  const ReferenceDem dem(folder_ / "hill.tif");
  double charge = 200;
  double least = charge;
  double dark = 0;
  double dwelt = 0;
  for (size_t n = 0; n + 1 < route.rows; ++n) {
    const double lat = route("lat", n);
    const double lon = route("lon", n);
    const double hours = (route("time", n + 1) - route("time", n)) / 3600;
    const double metres = std::hypot(route("lat", n + 1) - lat, route("lon", n + 1) - lon) * metres_in_degree;
    ASSERT_LE(metres, 0.05 * 3600 * hours) << n;
    ASSERT_FALSE(std::abs(lon) < 0.004 && lat > 0.001 && lat < 0.03) << n;
    const auto height = [&](double north, double east) {
      return dem.bilinear(lat + north / metres_in_degree, lon + east / metres_in_degree).value_or(NAN);
    };
    ASSERT_LE(std::hypot(height(1, 0) - height(0, 0), height(0, 1) - height(0, 0)), std::tan(8 * a_degree))
        << n;
    const double skyline = marched_skyline([&](double a, double b) { return dem.bilinear(a, b); }, lat, lon,
                                           1, sun("azimuth", n));
    const double radii = std::clamp((sun("elevation", n) - skyline) / 0.271, -1.0, 1.0);
    const double share = 0.5 + (radii * std::sqrt(1 - radii * radii) + std::asin(radii)) / std::numbers::pi;
    charge = std::min(charge + hours * (90 * share - (metres > 0 ? 100 : 2)), 200.0);
    least = std::min(least, charge);
    dark = share < 0.5 ? dark + hours : 0;
    ASSERT_LE(dark, 60) << n;
    dwelt += metres == 0 && std::hypot(lat, lon - 0.025) < 1e-6 ? hours : 0;
  }
  EXPECT_GE(least, 40);
  EXPECT_LT(least, 100);
  EXPECT_GE(dwelt, 2);
  EXPECT_NEAR(std::hypot(route("lat", route.rows - 1) - 0.01, route("lon", route.rows - 1) - 0.02), 0, 1e-6);

  GDALAllRegister();
  const GDALDatasetUniquePtr drawn(
      GDALDataset::Open((folder_ / "out/route.geojson").c_str(), GDAL_OF_VECTOR));
  ASSERT_TRUE(drawn);
  EXPECT_EQ(drawn->GetLayer(0)->GetSpatialRef()->GetSemiMajor(), lunar_radius);
  const size_t row = route.rows - 5;
  create_directory(folder_ / "moved");
  for (const char* name : {"hill.tif", "out"}) rename(folder_ / name, folder_ / "moved" / name);
  answer(fmt::format(
      "render moved/out/route.xml moved/out/route.csv --at {} --drape moved/out/route.tif --size 32x32 "
      "--quality basic -o a.png --report a.json",
      route("time", row)));
  EXPECT_NEAR(read_json(folder_ / "a.json")["entities"][0]["lat"].get<double>(), route("lat", row), 1e-7);
  EXPECT_NEAR(read_json(folder_ / "a.json")["entities"][0]["height"].get<double>(), 500, 0.01);
}

TEST_F(Route, GoesRoundWhereTheHillHidesTheEarth) {
  // Near the limb, where the Earth stands 7 degrees over the west.
  const auto earth_from = [&](double lon) {
    return ReadTable(
        answer("query sky hill.tif", fmt::format("lat,lon,utc,target\n0,{},2026-12-16,earth\n", lon)));
  };
  const double limb = 73 + earth_from(80)("elevation");
  const ReadTable earth = earth_from(limb);
  write_dem(
      folder_ / "limb.tif", {161, 161, "IAU_2015:30100", {limb - 0.0805, -0.0805, limb + 0.0805, 0.0805}},
      [&](double lon, double lat) { return hill((lon - limb) * metres_in_degree, lat * metres_in_degree); });
  const ReferenceDem dem(folder_ / "limb.tif");
  const auto hours_of_silence = [&](const std::string& more) {
    answer(
        "analyze traverse limb.tif --waypoints stops.csv --from 2026-12-16 --to 2026-12-17 --speed 0.05 -o "
        "out" +
        more);
    const ReadTable route(read_file(folder_ / "out/route.csv"));
    double seconds = 0;
    for (size_t n = 0; n + 1 < route.rows; ++n) {
      if (marched_skyline([&](double a, double b) { return dem.bilinear(a, b); }, route("lat", n),
                          route("lon", n), 1, earth("azimuth")) > earth("elevation"))
        seconds += route("time", n + 1) - route("time", n);
    }
    return seconds / 3600;
  };
  folder_.write("stops.csv", fmt::format("lat,lon\n-0.02,{0}\n0.02,{0}\n", limb + 0.01));
  EXPECT_GT(hours_of_silence(""), 0.8);
  EXPECT_LE(hours_of_silence(" --max-silence-hours 0.4"), 0.4);

  folder_.write("stops.csv", fmt::format("lat,lon,dwell (h)\n-0.02,{0},0\n0,{0},2\n", limb + 0.01));
  EXPECT_THAT(attempt("analyze traverse limb.tif --waypoints stops.csv --from 2026-12-16 --to 2026-12-17 "
                      "--speed 0.05 --max-silence-hours 1 -o out")
                  .err,
              HasSubstr("(--max-silence-hours) blocks it"));
}

TEST_F(Route, NamesTheLimitThatBlocksIt) {
  const auto complaint = [&](const std::string& more) {
    const Outcome outcome = attempt(plan(more));
    EXPECT_EQ(outcome.status, 1) << more;
    return outcome.err;
  };
  EXPECT_THAT(complaint("--to 2026-12-16T05:00Z"), HasSubstr("the time limit blocks it"));
  EXPECT_THAT(complaint("--to 2026-12-17 --battery 100 --drive-power 100 --max-shadow-hours 100"),
              HasSubstr("the battery (--battery) blocks it"));
  EXPECT_THAT(
      complaint("--to 2026-12-17 --battery 1e5 --drive-power 100 --max-shadow-hours 3 --max-silence-hours 1"),
      HasSubstr("(--max-shadow-hours) blocks it"));
  write_fence(-1, 1);
  EXPECT_THAT(complaint("--to 2026-12-17"),
              HasSubstr("waypoint 1 to waypoint 2: the keep-out polygons block it"));
  write_fence(0.5, 1);
  folder_.write("stops.csv", "lat,lon\n0,-0.025\n0,0\n");
  EXPECT_THAT(complaint("--to 2026-12-17 --max-slope 3"), HasSubstr("Waypoint 2 itself"));
  // The hill's steepest is 60 sqrt(2 / e) / 150, or 18.9 degrees.
  EXPECT_THAT(complaint("--to 2026-12-17 --max-slope 17"),
              ::testing::ContainsRegex("the slope limit blocks it. It takes --max-slope 1[89]"));
  EXPECT_FALSE(exists(folder_ / "out/route.csv"));
}

}  // namespace analyzed_routes
}  // namespace
}  // namespace earthrise::testing

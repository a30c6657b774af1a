#include "analysis/horizons.h"

#include "analysis/sight.h"
#include "command/schema.pb.h"
#include "support/files.h"
#include "support/rasters.h"

namespace earthrise::analysis {
namespace {
namespace skylines {

class Skylines : public ::testing::Test {
 public:
  void open(const Path& raster) {
    std::vector<command::Command> commands(1);
    commands[0].mutable_terrain()->add_elevation()->set_src(raster);
    study.emplace(commands, Terms(), team, stop, log);
  }
  /// Posts of 20 m about the south pole, with heights by the metres along the sphere from it.
  void open_round(const std::function<double(double)>& height) {
    constexpr double edge = 1050.5 * 20;
    open(testing::write_dem(
        folder / "round.tif", {2101, 2101, "IAU_2015:30135", {-edge, -edge, edge, edge}},
        [&](double x, double y) { return height(2 * radius * std::atan(std::hypot(x, y) / 2 / radius)); }));
  }
  static double elevation_of(double height, double distance, double eye) {
    const double arc = distance / radius;
    return glm::degrees(
        std::atan2((radius + height) * std::cos(arc) - radius - eye, (radius + height) * std::sin(arc)));
  }
  /// A map's horizons at the post nearest to a site, by true azimuth in whole degrees.
  [[nodiscard]] std::vector<double> mapped_at(const Site& site, LatLon& post) const {
    const Georeference map = map_grid(study->ground(), {{site.where}});
    post = map.lat_lon_at({0, 0});
    const Horizons all = horizons_of(study->ground(), map, {-9, -5}, 16, site.mast, 360);
    const glm::dvec3 north = planet_from_ned(post) * glm::dvec3(1, 0, 0) * all.frame.axes;
    std::vector<double> degrees(360);
    for (int n = 0; n < 360; ++n) {
      const double place = 720 + glm::degrees(std::atan2(north.y, north.x)) - n;
      const auto at = [&](int more) { return all.towards(static_cast<int>(place) + more)[5 * 16 + 9]; };
      degrees[n] = glm::degrees(std::asin(std::lerp(at(0), at(1), glm::fract(place))));
    }
    return degrees;
  }

  static constexpr double radius = moon.equatorial_radius;
  testing::TempDir folder;
  std::string said;
  Log log{[this](const std::string& line) { said += line; }};
  Team team;
  std::atomic<bool> stop = false;
  std::optional<Study> study;
};

TEST_F(Skylines, ABowlHasTheHorizonOfItsRim) {
  open_round([](double out) { return 2000 * std::pow(std::min(out / 20e3, 1.0), 2) - 2000; });
  const Site site{{-90, 0}, 10};
  LatLon post;
  for (const double elevation : skyline_of(*study, site, 50).elevations)
    EXPECT_NEAR(elevation, elevation_of(0, 20e3, -1990), 0.02);
  for (const double elevation : mapped_at(site, post))
    ASSERT_NEAR(elevation, elevation_of(0, 20e3, -1990), 0.1);
}

TEST_F(Skylines, AConeHasTheHorizonOfItsApexOneWayAndOfTheSphereTheOther) {
  open_round([](double out) { return std::max(3000 - 0.15 * out, 0.0); });
  const Site site{{-90 + glm::degrees(20.5e3 / radius), 90}, 100};
  const Skyline skyline = skyline_of(*study, site, 4);
  EXPECT_NEAR(skyline.at(180), elevation_of(3000, 20.5e3, 100), 0.02);
  EXPECT_NEAR(skyline.at(0), -glm::degrees(std::acos(radius / (radius + 100))), 0.02);
  for (const double elevation : skyline_of(*study, {{-90, 0}, 0}, 20).elevations)
    EXPECT_NEAR(elevation, -glm::degrees(std::acos(radius / (radius + 3000))), 0.02);
  LatLon post;
  for (const double elevation : mapped_at({{-90, 0}, 0}, post))
    ASSERT_NEAR(elevation, -glm::degrees(std::acos(radius / (radius + 3000))), 0.02);

  warn_of_short_terrain(*study, site);
  EXPECT_THAT(said, ::testing::HasSubstr("the heights end 0.5"));
}

TEST_F(Skylines, AMapHasThoseOfSitesInEveryKindOfGrid) {
  SKIP_WITHOUT_SHARED_DATA();
  for (const auto& [name, site] : {std::pair("earth/mt_rainier_90m.tif", Site{{46.8, -121.7}, 0}),
                                   {"earth/N46E008.tif", {{46.55, 8.3}, 30}},
                                   {"moon/apollo17_118m.tif", {{20.19, 30.77}, 2}},
                                   {"moon/south_pole_80s_400m.tif", {{-86, 40}, 0}}}) {
    open(testing::shared_data("terrain") / name);
    LatLon post;
    const std::vector<double> mapped = mapped_at(site, post);
    const Skyline exact = skyline_of(*study, {post, site.mast}, 360);
    int near = 0;
    for (int n = 0; n < 360; ++n) near += std::abs(mapped[n] - exact.elevations[n]) < 0.4 ? 1 : 0;
    EXPECT_GE(near, 0.95 * 360) << name;
  }
}

TEST_F(Skylines, AGlobalRasterGetsAGridOfItsOwnAndNoWarning) {
  open(testing::write_dem(folder / "globe.tif", {360, 180, "IAU_2015:30100", {-180, -90, 180, 90}},
                          [](double, double) { return 0; }));
  EXPECT_THAT(testing::input_error_of([&] { std::ignore = map_grid(study->ground(), {}); }),
              ::testing::HasSubstr("--around"));
  const Georeference map = map_grid(study->ground(), {{{-89.9, 10}}, 50e3, 1000});
  EXPECT_EQ(map.size(), glm::ivec2(101));
  EXPECT_NEAR(map.lat_lon_at({50, 50}).lat, -89.9, 1e-9);
  const Horizons all = horizons_of(study->ground(), map, {0, 0}, 32, 500, 16);
  for (const float sine : all.sines) ASSERT_NEAR(std::asin(sine), -std::acos(radius / (radius + 500)), 1e-4);
  warn_of_short_terrain(*study, {{-89.9, 10}});
  EXPECT_EQ(said, "");
}

}  // namespace skylines
}  // namespace
}  // namespace earthrise::analysis

// From scene files and rasters, as `render --quality reference` goes.
#include <numbers>
#include <numeric>

#include "runtime/overrides.h"
#include "runtime/traced_still.h"
#include "sky/daylight.h"
#include "support/files.h"
#include "support/rasters.h"
#include "trace/scene.h"

namespace earthrise::testing {
namespace {
namespace traced_scenes {

constexpr double pi = std::numbers::pi;
constexpr double lunar_degree = moon.equatorial_radius * pi / 180;

double mean_green(const media::Radiance& radiance) {
  double sum = 0;
  for (size_t i = 1; i < radiance.rgb.size(); i += 3) sum += radiance.rgb[i];
  return 3 * sum / static_cast<double>(radiance.rgb.size());
}

class TracedScene : public ::testing::Test {
 protected:
  void open(const std::string& elements, const std::string& camera, const std::string& size,
            const std::string& fov) {
    setup_ = runtime::make_setup(
        scene::load_scene(folder_.write("scene.xml", "<scene>" + elements + "</scene>")),
        {.display = {{"size", size}, {"fov", fov}, {"quality", "high"}}, .camera = camera});
    setup_.ground.cache.clear();
    moment_ = runtime::Timeline(setup_, false, log_).at({}).value();
  }

  runtime::Still traced(const runtime::StillRequest& wanted, const trace::Options& options) {
    return runtime::TracingStudio(setup_, wanted, options, log_).take(moment_, stop_).value();
  }
  runtime::Still drawn(const runtime::StillRequest& wanted) {
    return runtime::Studio(setup_, wanted, log_).take(moment_, stop_).value();
  }

  [[nodiscard]] optics::View view() const {
    const command::Display& display = setup_.scene.settings.display();
    return runtime::view_from(moment_.shot.eye, display, runtime::picture_size(display));
  }
  [[nodiscard]] sky::Daylight daylight() const {
    const Body& body = moment_.world->ground->planet().body();
    return sky::daylight_at(body, moment_.world->ephemeris->at(body.kind, moment_.utc),
                            moment_.shot.eye.position);
  }

  TempDir folder_;
  std::string said_;
  Log log_{[this](const std::string& line) { said_ += line; }};
  std::atomic<bool> stop_ = false;
  runtime::Setup setup_;
  runtime::Moment moment_;
};

// The Moon is new and the Sun 20 degrees high in the east, as seen from 0 N 110 E, where no Earth shines.
constexpr const char* far_side_morning = R"(<time utc="2026-06-15T03:00:00Z"/>)";

TEST_F(TracedScene, TheShadowedFloorOfALambertBowlMatchesTheClosedForm) {
  constexpr double width = 1000;
  constexpr double depth = width / 5;
  constexpr double sphere = (width * width / 4 + depth * depth) / (2 * depth);
  write_dem(folder_ / "bowl.tif", {512, 512, "IAU_2015:30100", {109.98, -0.02, 110.02, 0.02}},
            [](double lon, double lat) {
              const double out = std::min(std::hypot(lon - 110, lat) * lunar_degree, width / 2);
              return sphere - depth - std::sqrt(sphere * sphere - out * out);
            });
  open(std::string(far_side_morning) +
           R"(<terrain><elevation src="bowl.tif"/><regolith reflectance="lambert" albedo="0.8"/></terrain>)",
       "0,110.005,100,90,-80,0", "32x32", "40");
  const runtime::Still still = traced({.radiance = true, .survey = true, .sunlight = true}, {128});
  EXPECT_THAT(still.sunlight, ::testing::Each(0));

  const sky::Luminary sun = daylight().sun;
  const double sine = glm::dot(sun.direction, up_at({0, 110}));
  ASSERT_GT(sine, 0.2);
  const double f = 4 * 0.2 * 0.2 / (1 + 4 * 0.2 * 0.2);
  const double lux = sun.illuminance.g * sine * 0.8 * f * (1 - f) / (1 - 0.8 * f);
  const double ratio = mean_green(still.radiance) / (0.8 * lux / pi);
  RecordProperty("ratio", std::to_string(ratio));
  EXPECT_NEAR(ratio, 1, 0.03);
}

TEST_F(TracedScene, ARidgeFarBehindTheEyeHidesPartOfAGrazingSun) {
  const auto height = [](double east) { return std::max(5000 - std::pow((east - 90e3) / 120, 2), 0.0); };
  write_dem(folder_ / "ridge.tif", {512, 64, "IAU_2015:30100", {2.5, -1, 3.5, 1}},
            [&](double lon, double) { return height(lon * lunar_degree); });
  open(R"(<terrain><elevation src="ridge.tif"/><regolith albedo="0.1" reflectance="lambert"/></terrain>)",
       "0,0,2,270,-45,0", "8x8", "20");
  double skyline = -1;
  for (int east = 80000; east < 100000; east += 10) {
    const double turn = east / moon.equatorial_radius;
    const double radius = moon.equatorial_radius + height(east);
    skyline = std::max(skyline,
                       std::atan2(radius * std::cos(turn) - moon.equatorial_radius, radius * std::sin(turn)));
  }
  // Half a radius under the skyline, 19.55% of a disc shows.
  constexpr double radius = 0.00465;
  const double elevation = skyline - radius / 2;
  const glm::vec3 to_sun(std::sin(elevation), std::cos(elevation), 0);
  const trace::Subject subject{.view = view(),
                               .ground = moment_.world->ground.get(),
                               .lighting = {.discs = {{to_sun, radius, glm::vec3(1e5)}}}};
  const trace::Traced traced =
      trace::trace_picture(subject, {.samples = 256, .survey = true, .sunlight = true}, stop_, log_).value();
  EXPECT_NEAR(std::reduce(traced.sunlight.begin(), traced.sunlight.end()) / 64, 0.1955, 0.015);
  // The middle of that segment lies 0.705 radii over the disc's.
  const double matte = std::sin(elevation + 0.705 * radius) / std::numbers::pi;
  EXPECT_NEAR(mean_green(traced.radiance) / (0.1955 * 1e5 * 0.1 * matte), 1, 0.08);
}

TEST_F(TracedScene, AMoonscapeIsTheQueriedGroundWithRocksOnItAndNoCracks) {
  // Three faces of the cube meet here.
  open(R"(<terrain body="moon"><detail seed="3" rocks="0.05"/><regolith albedo="0.1"/></terrain>
       <scenery><entity main="true" model="none" pos="35.26439,45.0001,20" datum="ground" rot="270,-30,0"/></scenery>)",
       "", "16x16", "60");
  const terrain::Ground& ground = *moment_.world->ground;
  const trace::Subject subject{.view = view(), .ground = &ground};
  const trace::Scene scene(subject, Crew(0, stop_), log_);
  int on_ground = 0;
  int on_rocks = 0;
  for (int n = 0; n < 400; ++n) {
    const glm::dvec3 way = optics::ray_through(subject.view, 0.04 * n, 8 + std::fmod(0.618 * n, 8));
    const double range = scene.meet({glm::vec3(0), way}).value().distance;
    const Geodetic place = to_geodetic(moon, subject.view.eye.position + way * range);
    const double over = place.height - ground.at(place.where).height;
    on_ground += std::abs(over) < range / 400 ? 1 : 0;
    on_rocks += over > range / 400 ? 1 : 0;
  }
  EXPECT_GT(on_ground, 360);
  EXPECT_GT(on_rocks, 2);

  // A ray that slips through a crack meets the ground from beneath, where it is black.
  const glm::dmat3 level = glm::mat3_cast(planet_from_ned({35.26439, 45}));
  int slipped = 0;
  for (int n = 1; n <= 200000; ++n) {
    const glm::dvec3 way = level * glm::normalize(glm::dvec3(std::cos(n), std::sin(n), 0.1 + n * 2e-6));
    slipped += scene.meet({glm::vec3(0), way}).value().surface.matte.g == 0 ? 1 : 0;
  }
  EXPECT_LE(slipped, 2);
}

TEST_F(TracedScene, NoBitDependsOnTheNumberOfThreads) {
  open(std::string(far_side_morning) + R"(<terrain body="moon"><detail seed="3"/></terrain>
       <scenery><entity model="lander" pos="0.0006,110,0" datum="ground"/>
       <entity main="true" model="none" pos="0,110,6" datum="ground" rot="0,-10,0"/></scenery>)",
       "", "32x16", "60");
  const runtime::Still one = traced({.radiance = true, .survey = true}, {.samples = 8, .threads = 1});
  EXPECT_THAT(one.survey.labels, ::testing::IsSupersetOf({0, 1, 2}));
  EXPECT_GT(mean_green(one.radiance), 100);
  EXPECT_EQ(traced({.radiance = true}, {.samples = 8, .threads = 5}).radiance.rgb, one.radiance.rgb);
}

TEST_F(TracedScene, ALampFallsOffAsTheInverseSquare) {
  // The lamp is 2 m over the plate's middle, and the eye 4 m.
  open(R"(<terrain body="none"/><frame illuminance="0"/><scenery>
       <entity shape="box" size="20,20,1" at="0,0,-0.5" colour="1,1,1" gloss="0"/>
       <entity model="none" at="0,0,2"><light intensity="500" range="10000"/></entity></scenery>)",
       "0,0,4,0,-90,0", "65x1", "90");
  const std::vector<float> rgb = traced({.radiance = true}, {16}).radiance.rgb;
  for (size_t x = 0; x < 65; ++x) {
    const double distance = std::hypot(2, 4 * ((static_cast<double>(x) + 0.5) / 32.5 - 1));
    EXPECT_NEAR(rgb[3 * x + 1] / (500 / (distance * distance) * (2 / distance) / pi), 1, 0.005) << x;
  }
}

TEST_F(TracedScene, PosedModelsAndThingsStandWhereTheyAreDrawn) {
  open(R"(<terrain body="none"/><scenery><entity model="airliner" at="0,0,0" gear="0" flaps="1" rudder="1"/>
       <entity shape="gearwheel" size="1,9,6" at="12,-9,0" turn="0.9,0.3,0.2,0.1"/></scenery>)",
       "22,-30,-9,320,12,0", "160x90", "60");
  const render::Survey ours = traced({.survey = true}, {1}).survey;
  const render::Survey theirs = drawn({.survey = true}).survey;
  int covered = 0;
  int unlike = 0;
  for (size_t i = 0; i < ours.labels.size(); ++i) {
    covered += theirs.labels[i] != 0 ? 1 : 0;
    unlike += ours.labels[i] != theirs.labels[i] || std::abs(ours.range[i] - theirs.range[i]) > 0.3 ? 1 : 0;
  }
  EXPECT_GT(covered, 1000);
  EXPECT_LT(unlike, covered / 25);
}

TEST_F(TracedScene, ARealCameraSeesAMarkerWhereOpenCvsFormulaPutsIt) {
  open(R"(<terrain body="none"/><frame background="0,0,0"/>
       <camera at="0,0,0" look-at="1,0,0" size="64x48" fx="50" cx="30" cy="25" distortion="-0.1,0,0,0"/>
       <scenery><entity shape="sphere" size="0.4,0.4,0.4" at="10,-5,3" colour="white" shading="unlit"/></scenery>)",
       "", "64x48", "60");
  const runtime::Still still = traced({.radiance = true}, {64});
  glm::dvec3 sum(0);
  for (size_t y = 0; y < 48; ++y) {
    for (size_t x = 0; x < 64; ++x) sum += glm::dvec3(x, y, 1) * double{still.radiance.rgb[3 * (64 * y + x)]};
  }
  const double shrunk = 1 - 0.1 * (0.5 * 0.5 + 0.3 * 0.3);
  EXPECT_NEAR(sum.x / sum.z, 30 + 50 * 0.5 * shrunk, 0.1);
  EXPECT_NEAR(sum.y / sum.z, 25 - 50 * 0.3 * shrunk, 0.1);
  EXPECT_EQ(still.report.views.size(), 1U);
}

TEST_F(TracedScene, ALoneBallLooksAsItDoesInRealTime) {
  const std::string ball =
      R"(<scenery><entity shape="sphere" at="0,0,0" colour="orange" gloss="0"/></scenery>)";
  for (const char* setting : {R"(<terrain body="none"/><frame floor="-50" grid="0"/>)",
                              R"(<terrain body="none"/><frame background="0.9,0.2,0.5" grid="0"/>)"}) {
    open(setting + ball, "-1,-2,1,26.6,-24,0", "48x48", "30");
    const media::Image ours = traced({}, {64}).picture;
    const media::Image theirs = drawn({}).picture;
    // The ball's middle, its side, and the backdrop above it.
    for (const size_t pixel : {24 * 48 + 24, 24 * 48 + 38, 3}) {
      for (size_t i = 4 * pixel; i < 4 * pixel + 3; ++i)
        EXPECT_NEAR(ours.rgba[i], theirs.rgba[i], 5) << pixel;
    }
  }
}

TEST_F(TracedScene, TheMoonGetsTheExposureAndToneOfRealTime) {
  open(std::string(far_side_morning) +
           R"(<terrain body="moon"><regolith reflectance="lambert" albedo="0.2"/></terrain>)",
       "0,110,3000,0,-90,0", "16x16", "30");
  const auto sum_of = [](const media::Image& image) {
    return std::reduce(image.rgba.begin(), image.rgba.end(), 0.0) / static_cast<double>(image.rgba.size());
  };
  EXPECT_NEAR(sum_of(traced({}, {8}).picture), sum_of(drawn({}).picture), 2.5);
}

TEST_F(TracedScene, TheEarthGetsTheDaylightOfRealTimeAndAWarning) {
  open(R"(<terrain body="earth"/><frame pos="0,0,500" datum="ellipsoid"/><time utc="2026-03-20T10:00:00Z"/>
       <scenery><entity shape="box" size="9,9,1" at="0,0,0" colour="1,1,1" gloss="0"/></scenery>
       <camera at="0.1,0,5" look-at="0,0,0"/>)",
       "", "8x8", "30");
  EXPECT_NEAR(
      mean_green(traced({.radiance = true}, {16}).radiance) / mean_green(drawn({.radiance = true}).radiance),
      1, 0.02);
  EXPECT_THAT(said_, ::testing::HasSubstr("no haze"));
}

}  // namespace traced_scenes
}  // namespace
}  // namespace earthrise::testing

#include <mutex>

#include "runtime/viewer.h"
#include "support/files.h"
#include "support/rasters.h"

namespace earthrise::runtime {
namespace {

class Walker : public ::testing::Test {
 protected:
  runtime::Setup setup_of(const std::string& scene) {
    return {.scene = scene::load_scene(folder_.write("scene.xml", "<scene>" + scene + "</scene>")),
            .camera = CameraPlace{{10, 20}, -5000, {90, -25, 0}},
            .device = {.validate = true}};
  }
  static UserInput holding(Key key) {
    UserInput input;
    input.held_keys.set(static_cast<size_t>(key));
    return input;
  }
  static double height_over(const terrain::Ground& ground, const Pose& eye) {
    const Geodetic place = to_geodetic(ground.planet().body(), eye.position);
    return place.height - ground.at(place.where).height_ellipsoid;
  }

  testing::TempDir folder_;
  Log log_{[](const std::string& line) { ADD_FAILURE() << line; }};
};

TEST_F(Walker, GoesDownIntoACraterThatNoRasterHolds) {
  // A degree of longitude is 29,863 m here, so its middle is 10 m to the east.
  folder_.write("craters.csv", "lat,lon,diameter\n10,20.000335,12\n");
  const runtime::Setup setup = setup_of(
      "<terrain body='moon'><detail seed='1' craters='0' rocks='0'><crater-list src='craters.csv'/></detail>"
      "</terrain><display walk='true' eye-height='1.5'/>");
  const auto world = open_world(setup, log_).snapshot();
  Eye eye(setup, *world, log_);
  EXPECT_NEAR(height_over(*world->ground, eye.pose()), 1.5, 1e-3);
  const Pose start = eye.pose();
  for (int frame = 0; frame < 50; ++frame) eye.update(*world, holding(Key::w), 1.0 / 7);
  for (int frame = 0; frame < 60'000 && std::abs(height_over(*world->ground, eye.pose()) - 1.5) > 1e-3;
       ++frame) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
    eye.update(*world, {}, 0.02);
  }
  EXPECT_NEAR(height_over(*world->ground, eye.pose()), 1.5, 1e-3);
  EXPECT_NEAR(to_geodetic(moon, eye.pose().position).where.lon, 20.000335, 1e-6);
  EXPECT_LT(glm::length(eye.pose().position), glm::length(start.position) - 0.5);
}

TEST_F(Walker, WalksOnWhileEveryReadOfARasterHangs) {
  testing::write_dem(folder_ / "ramp.tif",
                     {.width = 2000, .height = 8, .bounds = {19.999, 9.999, 20.005, 10.001}},
                     [](double lon, double) { return 100 + 10'000 * (lon - 20); });
  runtime::Setup setup = setup_of("<terrain><elevation src='ramp.tif'/></terrain><display walk='true'/>");
  setup.camera->attitude.pitch = 0;
  std::mutex disk;
  std::unique_lock stuck(disk, std::defer_lock);
  const std::thread::id frame_thread = std::this_thread::get_id();
  setup.ground.before_read = [&] {
    if (std::this_thread::get_id() == frame_thread) {
      EXPECT_FALSE(stuck.owns_lock()) << "the frame thread read a raster";
    } else {
      const std::scoped_lock waiting(disk);
    }
  };
  const auto world = open_world(setup, log_).snapshot();
  Eye eye(setup, *world, log_);
  stuck.lock();
  for (int frame = 0; frame < 1000; ++frame) eye.update(*world, holding(Key::w), 0.25);
  stuck.unlock();
  // 350 m are 0.003192 degrees.
  EXPECT_NEAR(to_geodetic(earth, eye.pose().position).where.lon, 20.003192, 1e-6);
}

TEST_F(Walker, ItsHeadlampLightsTheGroundAheadAtNightWithoutBurningItOut) {
  const auto middle_and_corner = [&](const std::string& lamp) {
    Viewer viewer(setup_of("<terrain body='moon'/><time utc='2026-01-18T00:00:00Z' rate='0'/>"
                           "<display size='96x54' fov='90' quality='low' walk='true' " +
                           lamp + "/>"),
                  true, log_);
    do viewer.frame();
    while (!viewer.report().last_frame.settled());
    EXPECT_EQ(viewer.report().snapshot->lights, nullptr);
    const media::Image picture = viewer.last_picture();
    return std::pair<int, int>(picture.rgba[4 * (27 * 96 + 48) + 1], picture.rgba[4 * (27 * 96) + 1]);
  };
  const auto [lit, beside] = middle_and_corner("");
  EXPECT_GT(lit, beside + 40);
  EXPECT_LT(lit, 240);
  const auto [unlit, also_unlit] = middle_and_corner("headlamp='off'");
  EXPECT_NEAR(unlit, also_unlit, 25);
}

}  // namespace
}  // namespace earthrise::runtime

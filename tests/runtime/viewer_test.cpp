#include "runtime/viewer.h"

#include <mutex>

#include "net/udp.h"
#include "support/files.h"
#include "support/rasters.h"
#include "support/vsap_packet.h"

namespace earthrise::runtime {
namespace {

using link::Packet;
using ::testing::ElementsAre;

/// A headless viewer under the validation layer, and a host on the loopback.
class Live : public ::testing::Test {
 protected:
  void open(const std::string& scene, const std::string& display = "", terrain::GroundOptions ground = {}) {
    const auto file = folder_.write(
        "scene.xml", "<scene><display size='96x54' quality='basic' " + display + "/>" + scene + "</scene>");
    viewer_.emplace(
        runtime::Setup{
            .scene = scene::load_scene(file), .ground = std::move(ground), .device = {.validate = true}},
        true, log_);
  }
  void send(const Packet& packet) {
    ASSERT_FALSE(host_.send(viewer_->links().links.at(0).address, packet.bytes));
  }
  [[nodiscard]] double latitude_drawn(size_t entity) {
    return to_geodetic(earth, viewer_->report().snapshot->entities.at(entity).pose.position).where.lat;
  }
  [[nodiscard]] glm::dvec3 colour_in_the_middle() {
    const media::Image picture = viewer_->last_picture();
    const uint8_t* pixel = &picture.rgba[4 * (27 * 96 + 48)];
    return {pixel[0], pixel[1], pixel[2]};
  }

  testing::TempDir folder_;
  std::vector<std::string> warnings_;
  Log log_{[this](const std::string& line) {
    EXPECT_EQ(line.find("Vulkan"), std::string::npos) << line;
    warnings_.push_back(line);
  }};
  net::UdpSocket host_ = net::UdpSocket::listen({.port = 0});
  std::optional<Viewer> viewer_;
};

constexpr const char* two_aircraft = R"(
  <connect port="0"><object type="7" size="48"/><setup type="3" size="16"/></connect>
  <scenery>
    <aircraft name="own" index="0" main="true" pos="10,20,5000" rot="0,45,0"/>
    <aircraft name="other" index="1" pos="0,0,0"/>
  </scenery>)";

TEST_F(Live, APoseThatArrivesBeforeAFrameStartsIsInThatFramesPicture) {
  open(two_aircraft);
  send(Packet(1).object(1, 0, 1, 0, 0).geo(9, 20, 5040, 1.57F));
  ASSERT_TRUE(viewer_->frame());
  const glm::dvec3 sky = colour_in_the_middle();
  // 40 m ahead of the eye and 40 m above it, the other aircraft is in the middle of the picture.
  const double in_view = 10 + 40 / 110'695.0;
  for (int frame = 1; frame <= 40; ++frame) {
    const bool shown = frame % 2 == 0;
    send(Packet(1).object(1, 0, 1, 0, frame).geo(shown ? in_view : 9, 20, 5040, 1.57F));
    ASSERT_TRUE(viewer_->frame());
    ASSERT_EQ(glm::distance(colour_in_the_middle(), sky) > 20, shown) << "frame " << frame;
  }
  const Report& report = viewer_->report();
  EXPECT_EQ(report.latency_ms.count(), 41);
  EXPECT_GE(report.latency_ms.max(), report.frame_ms.max());
  EXPECT_THAT(warnings_, ElementsAre());
}

TEST_F(Live, TheHostsViewAimsTheEyeAndAnotherTerrainIsDrawnOnceItIsChosen) {
  testing::write_dem(folder_ / "high.tif", {.width = 20, .height = 20, .bounds = {19, 9, 21, 11}},
                     [](double, double) { return 4000; });
  open(std::string(two_aircraft) +
       "<terrain name='bare'/><terrain name='high'><elevation src='high.tif'/></terrain>");
  const auto settled_colour = [&] {
    do viewer_->frame();
    while (!viewer_->report().last_frame.settled());
    return colour_in_the_middle();
  };
  command::Command command;
  command.mutable_view()->set_pitch(-135);
  viewer_->apply(command);
  const glm::dvec3 bare = settled_colour();
  EXPECT_NEAR(attitude_of(earth, viewer_->report().eye).pitch, -90, 1e-6);
  command.mutable_use_terrain()->set_name("high");
  viewer_->apply(command);
  EXPECT_GT(glm::distance(settled_colour(), bare), 15);
  command.mutable_use_terrain()->set_name("bare");
  viewer_->apply(command);
  EXPECT_EQ(settled_colour(), bare);
}

TEST_F(Live, AnEntityOfOneOfTheScenesTypesHasItsModelFromTheStart) {
  open("<type cigi='1' model='lander'/>");
  command::Command command;
  command.mutable_entity()->set_model("lander");
  viewer_->apply(command);
  viewer_->frame();
  EXPECT_FALSE(viewer_->report().snapshot->entities.at(0).model->meshes.empty());
}

TEST_F(Live, LatencyCountsFromTheDatagramsArrivalAndNotFromTheFramesStart) {
  open(two_aircraft);
  send(Packet(1).pose(1));
  std::this_thread::sleep_for(std::chrono::milliseconds(50));
  viewer_->frame();
  EXPECT_GE(viewer_->report().latency_ms.max(), 49 + viewer_->report().frame_ms.max());
}

TEST_F(Live, OtherTypesAndSetupObjectsAroundThePosesStopNoAircraft) {
  open(two_aircraft);
  send(Packet(5)
           .object(7, 0, 0, 1)
           .filler(48)
           .setup(3, 16)
           .object(1, 0, 0, 2)
           .geo(11)
           .setup(3, 16)
           .setup(3, 16)
           .object(12, 24 + 40, 0)
           .filler(40)
           .object(1, 0, 1)
           .geo(12)
           .object(7, 0, 4)
           .filler(48));
  viewer_->frame();
  EXPECT_NEAR(latitude_drawn(0), 11, 1e-9);
  EXPECT_NEAR(latitude_drawn(1), 12, 1e-9);
  EXPECT_NEAR(to_geodetic(earth, viewer_->report().eye.position).where.lat, 11, 1e-9);
  EXPECT_EQ(viewer_->report().datagrams.rejected, 0);
}

TEST_F(Live, BadDatagramsAreCountedAndThePictureGoesOn) {
  open(two_aircraft, "frames-in-flight='3'");
  send(Packet(1).pose(1, 0, 33));
  send(Packet(3).filler(5));
  send(Packet(1).pose(1, 1, NAN));
  send(Packet(1).pose(99));
  for (int frame = 0; frame < 5; ++frame) viewer_->frame();
  const Report& report = viewer_->report();
  EXPECT_EQ(report.frame_ms.count(), 5);
  EXPECT_EQ(report.datagrams.received, 4);
  EXPECT_EQ(report.datagrams.rejected, 3);
  EXPECT_NEAR(latitude_drawn(1), 33, 1e-9);
}

TEST_F(Live, AReplyComesOnlyOnceTheFrameIsDrawn) {
  open(two_aircraft);
  send(Packet(1, 1).pose(0));
  EXPECT_FALSE(host_.receive());
  viewer_->frame();
  const auto reply = host_.receive();
  ASSERT_TRUE(reply);
  EXPECT_EQ(reply->bytes.size(), 16);
}

TEST_F(Live, FramesGoOnWhileEveryReadOfARasterHangs) {
  testing::write_dem(
      folder_ / "hill.tif", {.width = 600, .height = 600, .bounds = {19.5, 9.5, 20.5, 10.5}},
      [](double lon, double lat) { return 1000 + 900 * std::sin(40 * lon) * std::cos(30 * lat); });
  std::mutex disk;
  const std::thread::id frame_thread = std::this_thread::get_id();
  std::atomic<bool> started = false;
  std::atomic<int> reads = 0;
  std::unique_lock stuck(disk);
  open(std::string("<terrain><elevation src='hill.tif'/></terrain>") + two_aircraft, "", {.before_read = [&] {
         if (std::this_thread::get_id() == frame_thread) {
           EXPECT_FALSE(started) << "the frame thread read a raster";
           return;
         }
         ++reads;
         const std::scoped_lock waiting(disk);
       }});
  started = true;
  while (reads == 0) viewer_->frame();
  for (int frame = 0; frame < 20; ++frame) viewer_->frame();
  EXPECT_FALSE(viewer_->report().settled_s);
  stuck.unlock();
  while (!viewer_->report().settled_s) viewer_->frame();
  EXPECT_GT(viewer_->report().last_frame.tiles, 0);
  viewer_.reset();
}

TEST(Timings, GivesQuantilesWithinOnePercent) {
  Timings timings;
  for (int ms = 1000; ms >= 1; --ms) timings.add(ms);
  EXPECT_NEAR(timings.quantile(0.5), 500, 5);
  EXPECT_NEAR(timings.quantile(0.99), 990, 10);
  EXPECT_EQ(timings.max(), 1000);
}

}  // namespace
}  // namespace earthrise::runtime

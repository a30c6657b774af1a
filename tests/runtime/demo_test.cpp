#include "runtime/demos/demo.h"

#include "link/vsap/codec.h"
#include "runtime/demos/parts.h"
#include "runtime/demos/runway.h"
#include "support/files.h"

namespace earthrise::runtime {
namespace {

TEST(Demos, FlySmoothlyAndClearOfTheGround) {
  Log log([](const std::string& line) { ADD_FAILURE() << line; });
  for (const char* name : {"flight", "dusk", "orbit"}) {
    const Demo demo = demo_named(name);
    const auto ground = open_world({.scene = demo.scene}, log).snapshot()->ground;
    command::HostPose before = demo.poses_at(0)[0];
    for (int second = 1; second < 700; ++second) {
      const command::HostPose pose = demo.poses_at(second)[0];
      ASSERT_GT(pose.height - ground->at({pose.lat, pose.lon}).height, 10) << name << " at " << second;
      ASSERT_LT(std::abs(pose.roll - before.roll) + std::abs(pose.pitch - before.pitch), 10)
          << name << " at " << second;
      before = pose;
    }
  }
}

TEST(Demos, TheRoverLandsAndThenDrivesOnTheGroundWithTheEarthLowAhead) {
  Log log([](const std::string& line) { ADD_FAILURE() << line; });
  const Demo demo = demo_named("moon");
  const auto world = open_world({.scene = demo.scene}, log).snapshot();
  EXPECT_EQ(demo.note.find("synthetic") != std::string::npos, world->ground->at({-81.5, 77}).source.empty());
  const auto over_ground = [&](const command::HostPose& pose) {
    return pose.height - world->ground->at({pose.lat, pose.lon}).height;
  };
  EXPECT_GT(over_ground(demo.poses_at(0)[1]), 50);
  for (int second = 0; second < 600; ++second) {
    const std::vector<command::HostPose> poses = demo.poses_at(second);
    ASSERT_GT(over_ground(poses[1]), -1e-3) << second;
    if (second < 45) continue;
    ASSERT_NEAR(over_ground(poses[1]), 0, 1e-3) << second;
    ASSERT_NEAR(over_ground(poses[0]), 0, 0.25) << second;
  }
  const command::HostPose rover = demo.poses_at(50)[0];
  const Pose eye = make_pose(moon, {{rover.lat, rover.lon}, rover.height},
                             {rover.heading + demo.chase.look.heading, 0, 0});
  const glm::dvec3 earth_at =
      world->ephemeris->at(BodyKind::moon, world->utc_at({}).value_or(Utc())).companion.position;
  const glm::dvec3 way = glm::normalize(earth_at - eye.position) * eye.parent_from_body;
  EXPECT_GT(way.x, std::cos(glm::radians(20.0)));
  EXPECT_NEAR(glm::degrees(-way.z), 3.5, 2.5);
}

TEST(Demos, TrafficKeepsClearOfTheGroundAndOfItself) {
  Log log([](const std::string& line) { ADD_FAILURE() << line; });
  const Demo demo = demo_named("traffic");
  const auto ground = open_world({.scene = demo.scene}, log).snapshot()->ground;
  EXPECT_THAT(demo.poses_at(0).size(),
              ::testing::AllOf(::testing::Gt(300), ::testing::Le(link::vsap::max_poses_per_datagram)));
  for (int second = 0; second < 750; second += 3) {
    std::vector<glm::dvec3> places;
    for (const command::HostPose& pose : demo.poses_at(second)) {
      if (second % 30 == 0) {
        ASSERT_GT(pose.height - ground->at({pose.lat, pose.lon}).height, 30)
            << pose.index << " at " << second;
      }
      ASSERT_LT(std::abs(pose.roll), 35) << pose.index << " at " << second;
      const glm::dvec3 place = make_pose(earth, {{pose.lat, pose.lon}, pose.height}, {}).position;
      const auto is_near = [&](const glm::dvec3& other) { return glm::distance(place, other) < 25; };
      ASSERT_TRUE(std::ranges::none_of(places, is_near)) << pose.index << " at " << second;
      places.push_back(place);
    }
  }
}

TEST(Demos, TrafficsRunwayIsLevelUnderItsLights) {
  Log log([](const std::string& line) { ADD_FAILURE() << line; });
  const auto ground = open_world({.scene = demo_named("traffic").scene}, log).snapshot()->ground;
  for (const double along : {0, 700, 1400, 2040})
    EXPECT_NEAR(ground->at(moved(threshold, from_runway(along, 0))).height, runway_height, 0.1) << along;
}

TEST(Demos, DuskComesOverTheThresholdWithGearAndFlapsDownAndTurnsWithThemUp) {
  const Demo demo = demo_named("dusk");
  const auto value_of = [&](command::Channel channel, double time) {
    const command::ChannelBatch batch = demo.channels_at(time);
    return batch.value(std::ranges::find(batch.channel(), int{channel}) - batch.channel().begin());
  };
  for (const command::Channel channel : {command::CHANNEL_GEAR, command::CHANNEL_FLAPS}) {
    EXPECT_EQ(value_of(channel, 20), 1);
    EXPECT_EQ(value_of(channel, 120), 0);
  }
  // It rolls into its first left turn after 3,000 m at 72 m/s.
  EXPECT_LT(value_of(command::CHANNEL_AILERONS, 3000.0 / 72), -0.2);
}

TEST(Demos, AnUnknownNameGetsTheList) {
  EXPECT_THAT(testing::input_error_of([] { std::ignore = demo_named("dawn"); }),
              ::testing::HasSubstr("flight, dusk, orbit, traffic, moon, approach, brownout, sea or cockpit"));
}

}  // namespace
}  // namespace earthrise::runtime

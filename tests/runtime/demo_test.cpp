#include "runtime/demos/demo.h"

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

TEST(Demos, AnUnknownNameGetsTheList) {
  EXPECT_THAT(testing::input_error_of([] { std::ignore = demo_named("dawn"); }),
              ::testing::HasSubstr("flight, dusk or orbit"));
}

}  // namespace
}  // namespace earthrise::runtime

#include "command/paths.h"
#include "support/files.h"
#include "world/cameras.h"
#include "world/local_frame.h"
#include "world/world.h"

namespace earthrise::world {
namespace {
namespace things {

using Words = std::vector<std::pair<std::string, std::string>>;

command::Command said(const Words& words) {
  command::Command command;
  for (const auto& [path, text] : words) command::set_path(command, path, text);
  return command;
}

command::Command pose_of(int index, const glm::dvec3& at) {
  command::Command command;
  command.mutable_things()->add_index(index);
  for (const double number : {at.x, at.y, at.z, 1.0, 0.0, 0.0, 0.0})
    command.mutable_things()->add_numbers(number);
  return command;
}

TEST(LocalFrame, OnAPlanetItsAxesAreEastAndUpWhicheverAxisIsUp) {
  // On the Moon at latitude and longitude 0, up is the planet's x, east its y and north its z.
  const std::map<std::string, glm::dvec3> expected{{"z", {3, 1, 2}}, {"y", {2, 1, -3}}, {"-z", {-3, 1, -2}}};
  for (const auto& [up, offset] : expected) {
    Log log;
    World world(
        std::vector{said({{"terrain.body", "moon"}}), said({{"frame.pos", "0,0,100"}, {"frame.up", up}}),
                    said({{"entity.model", "none"}, {"entity.at", "1,2,3"}})},
        {}, log);
    const Pose pose = world.snapshot()->entities.at(0).pose;
    EXPECT_LT(glm::distance(pose.position, glm::dvec3(1737500, 0, 0) + offset), 1e-6) << up;
    EXPECT_NEAR(attitude_of(moon, pose).heading, 90, 1e-3) << up;
    EXPECT_NEAR(attitude_of(moon, pose).roll, 0, 1e-3) << up;
  }
}

class Studio : public ::testing::Test {
 protected:
  glm::dvec3 local(const glm::dvec3& point) { return world_.state().frame->to_local({point}).position; }

  Log log_;
  std::vector<command::Command> opening_{said({{"terrain.body", "none"}}),
                                         said({{"entity.name", "hub"},
                                               {"entity.index", "0"},
                                               {"entity.shape", "box"},
                                               {"entity.size", "2,4,6"},
                                               {"entity.trace.length", "10"}}),
                                         said({{"entity.name", "tip"},
                                               {"entity.shape", "sphere"},
                                               {"entity.parent", "hub"},
                                               {"entity.at", "1,2,3"}})};
  World world_{opening_, {}, log_};
};

TEST_F(Studio, AChildSitsInItsParentsOwnAxesAndCamerasLookWhereTold) {
  // A quarter turn about z takes x to y.
  world_.apply(said({{"entity.name", "hub"}, {"entity.at", "10,0,0"}, {"entity.turn", "1,0,0,1"}}), {});
  world_.apply(said({{"camera.name", "a"}, {"camera.parent", "hub"}, {"camera.at", "1,0,0"}}), {});
  world_.apply(said({{"camera.name", "b"}, {"camera.at", "5,5,5"}, {"camera.watch", "tip"}}), {});
  world_.apply(said({{"camera.name", "b"}, {"camera.at", "0,1,3"}}), {});
  const auto snapshot = world_.snapshot();
  EXPECT_LT(glm::distance(local(snapshot->entities[1].pose.position), {8, 1, 3}), 1e-6);
  EXPECT_LT(glm::distance(snapshot->extent->min, {8, -1, -3}), 1e-6);
  const std::vector<Pane> panes = panes_of(*snapshot);
  ASSERT_EQ(panes.size(), 2);
  EXPECT_LT(glm::distance(local(panes[0].eye.to_parent({2, 0, -1})), {10, 3, 1}), 1e-6);
  EXPECT_LT(glm::distance(local(panes[1].eye.to_parent({2, 1, 0})), {2, 0, 3}), 1e-6);
  EXPECT_EQ(panes[1].viewport, glm::dvec4(0.5, 0, 0.5, 1));
}

TEST_F(Studio, ATraceStaysBoundedAndAllSurvivesSavingAndRestoring) {
  for (int step = 0; step <= 50'000; ++step)
    world_.apply(pose_of(0, {step / 1000.0, 0, 1}), from_seconds(step / 100.0));
  World other(opening_, {}, log_);
  other.restore(world_.save());
  EXPECT_EQ(other.save(), world_.save());
  const Entity hub = other.snapshot()->entities[0];
  EXPECT_LE(hub.trail->points.size(), 1000);
  EXPECT_NEAR(local(hub.trail->points.front()).x, 39.5, 0.5);
  EXPECT_NEAR(glm::length(hub.velocity), 0.1, 1e-6);
  EXPECT_NEAR(hub.radius, std::sqrt(1 + 4 + 9), 1e-3);
  EXPECT_EQ(hub.body_from_model, world_.snapshot()->entities[0].body_from_model);
}

TEST_F(Studio, WordsThatCannotBeAreRefusedAndChangeNothing) {
  const std::string before = world_.save();
  const std::vector<std::pair<Words, std::string>> cases{
      {{{"entity.size", "1,1,1"}}, "no shape"},
      {{{"entity.shape", "file"}}, "needs a model"},
      {{{"entity.shape", "box"}, {"entity.size", "1,-1,1"}}, "size 1,-1,1 is impossible"},
      {{{"entity.shape", "surface"}}, "needs columns"},
      {{{"entity.shape", "flow"}, {"entity.points", "0,0,0 1,1,1"}, {"entity.values", "1"}},
       "1 values for 2 points"},
      {{{"entity.pos", "1,2,3"}}, "no planet"},
      {{{"entity.turn", "0,0,0,0"}}, "quaternion that is not 0"},
      {{{"frame.up", "x"}}, "Write z, y"},
      {{{"camera.viewport", "0.8,0,0.5,1"}}, "leaves the picture"}};
  for (const auto& [words, complaint] : cases) {
    const command::Command command = said(words);
    EXPECT_THAT(testing::input_error_of([&] { world_.apply(command, {}); }), ::testing::HasSubstr(complaint));
  }
  EXPECT_EQ(world_.save(), before);
}

}  // namespace things
}  // namespace
}  // namespace earthrise::world

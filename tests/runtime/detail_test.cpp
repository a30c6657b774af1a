#include "query/rays.h"
#include "runtime/overrides.h"
#include "runtime/sources.h"
#include "runtime/timeline.h"
#include "support/files.h"
#include "support/lunar.h"

namespace earthrise::runtime {
namespace {
namespace detailed {

using ::testing::AllOf;
using ::testing::HasSubstr;

class DetailedScene : public ::testing::Test {
 public:
  std::shared_ptr<const world::Snapshot> open(const std::string& terrain, const std::string& more = "") {
    const auto file =
        folder.write("scene.xml", "<scene><terrain>\n" + terrain + "</terrain>" + more + "</scene>");
    return open_world({.scene = scene::load_scene(file)}, log).snapshot();
  }
  std::string error_of(const std::string& terrain) {
    return testing::input_error_of([&] { open(terrain); });
  }
  /// Of what a ray meets straight down.
  double top_at(const std::shared_ptr<const world::Snapshot>& world, const LatLon& where) {
    const std::optional<query::Hit> hit =
        query::Scene(rays, world, {})
            .first_hit({to_planet(moon, {where, 30}), to_planet(moon, {where, -90})});
    return 30 - hit.value_or(query::Hit{NAN}).range;
  }

  testing::TempDir folder;
  Log log{[](const std::string& line) { ADD_FAILURE() << line; }};
  query::Rays rays{log};
};

TEST_F(DetailedScene, HasTheCratersRocksAndModelsThatItLists) {
  folder.write("craters.csv", "Lat;Lon;Diameter (km);Depth (m)\n10,0;20;0,2;30\n");
  folder.write("rocks.csv", "lat,lon,diameter,heading,model\n11,20,4,0,1\n12,20,3,,\n");
  folder.write("spike.obj",
               "v 1 0 0\nv 0 0 1\nv -1 0 0\nv 0 0 -1\nv 0 1.5 0\nv 0 -1.5 0\n"
               "f 2 1 5\nf 3 2 5\nf 4 3 5\nf 1 4 5\nf 1 2 6\nf 2 3 6\nf 3 4 6\nf 4 1 6\n");
  const auto world =
      open(R"(<detail craters="0" rocks="0"><crater-list src="craters.csv"/><rock-list src="rocks.csv"/>
                             <rock-model src="spike.obj"/></detail>)");
  EXPECT_NEAR(top_at(world, testing::lunar_step({10, 20}, 100, 0)) - top_at(world, {10, 20}), 30, 1.5);
  EXPECT_NEAR(top_at(world, testing::lunar_step({11, 20}, 0.5, 0.5)), 1.5, 0.01);
  EXPECT_NEAR(top_at(world, {12, 20}), 1.1, 0.8);
  EXPECT_NEAR(top_at(world, testing::lunar_step({12, 20}, 4, 0)), 0, 1e-3);
  EXPECT_EQ(world->ground->at({12, 20}).height, 0);
}

TEST_F(DetailedScene, RaysAndSpheresMeetTheCrateredGround) {
  const auto world = open(R"(<detail seed="2" rocks="0"/>)");
  const query::Scene scene(rays, world, {});
  const auto over = [&](const LatLon& where, double height) {
    return to_planet(moon, {where, world->ground->at(where).height + height});
  };
  for (int i = 0; i < 40; ++i) {
    const LatLon where = testing::lunar_step({-89.9, 20}, 3.7 * i, 1.1 * i);
    const query::Segment segment{over(where, 2), over(testing::lunar_step(where, 15, 0), -1), i % 2 * 0.25};
    const Geodetic met = to_geodetic(moon, scene.first_hit(segment).value_or(query::Hit()).point);
    EXPECT_NEAR(met.height, world->ground->at(met.where).height, i % 2 == 0 ? 0.002 : 0.015) << i;
  }
}

TEST_F(DetailedScene, TheBuiltInRoverKeepsItsWayForTracks) {
  const auto file = folder.write("scene.xml", R"(<scene><terrain body="moon"/><scenery>
    <entity index="0" model="rover" pos="0,0,0"><tracks length="5"/></entity>
    <entity index="1" model="lander" pos="0,0,0"/></scenery></scene>)");
  world::World world = open_world({.scene = scene::load_scene(file)}, log);
  for (int step = 0; step < 100; ++step) {
    command::Command command;
    command::append(*command.mutable_poses(), {0, 0.1 * step, testing::lunar_step({}, 0.1 * step, 0).lat});
    world.apply(command, std::chrono::milliseconds(100 * step));
    std::ignore = world.snapshot();
  }
  const std::vector<glm::dvec3>& points = world.snapshot()->entities[0].tracks->points;
  EXPECT_NEAR(glm::distance(points.front(), points.back()), 5.15, 0.16);
  EXPECT_FALSE(world.snapshot()->entities[1].tracks);
}

TEST_F(DetailedScene, ATrackFileAndRatesLeaveTracksWhateverWasShownBefore) {
  const auto file = folder.write("scene.xml", R"(<scene><terrain body="moon"/><scenery>
    <entity index="0" model="rover" clamp="level"/>
    <entity model="rover" pos="1,0,0"><rates axes="body" velocity="1,0,0" turn="0,0,5.729578"/><tracks length="20"/></entity>
    </scenery></scene>)");
  runtime::Setup setup = make_setup(scene::load_scene(file), {});
  const auto ends_of = [](Timeline& timeline, double seconds, size_t id) {
    const std::vector<glm::dvec3> points =
        timeline.at(from_seconds(seconds)).value().world->entities[id].tracks->points;
    return glm::distance(points.at(0), points.back());
  };
  // Chords of a circle with a radius of 10 m.
  Timeline by_rates(setup, false, log);
  EXPECT_NEAR(ends_of(by_rates, 15, 1), 20 * std::sin(0.75), 0.3);
  EXPECT_NEAR(ends_of(by_rates, 5000, 1), 20 * std::sin(1.0), 0.3);

  setup.track = std::make_shared<link::Track>(load_track(folder.write(
      "drive.csv", fmt::format("time,lat,lon,height,heading,pitch,roll\n0,0,0,0,0,0,0\n30,{:.9f},0,0,0,0,0\n",
                               testing::lunar_step({}, 30, 0).lat))));
  Timeline by_file(setup, false, log);
  const double first = ends_of(by_file, 12, 0);
  EXPECT_NEAR(first, 12, 0.35);
  EXPECT_NEAR(ends_of(by_file, 25, 0), 25, 0.35);
  EXPECT_NEAR(ends_of(by_file, 3, 0), 3, 0.35);
  EXPECT_EQ(ends_of(by_file, 12, 0), first);
}

TEST_F(DetailedScene, SaysWhereItIsWrong) {
  folder.write("deep.csv", "lat,lon,diameter,depth\n1,2,10,1\n1,2,10,8\n");
  EXPECT_THAT(error_of(R"(<detail><crater-list src="deep.csv"/></detail>)"),
              AllOf(HasSubstr("deep.csv:3"), HasSubstr("units")));
  EXPECT_THAT(error_of(R"(<detail><rock-list src="none.csv"/></detail>)"),
              AllOf(HasSubstr("scene.xml:2"), HasSubstr("none.csv")));
  EXPECT_THAT(error_of(R"(<detail><pad points="1,2 1,3"/></detail>)"),
              AllOf(HasSubstr("scene.xml:2"), HasSubstr("three corners")));
  EXPECT_THAT(error_of(R"(<detail craters="0"><pad points="1,2 1,2.001 1.001,2" height="900"/></detail>)"),
              HasSubstr("the ground there is at 0.0 m"));
  EXPECT_THAT(error_of(R"(<detail rocks="5"/>)"), AllOf(HasSubstr("scene.xml:2"), HasSubstr("0.3")));
  EXPECT_THAT(error_of(R"(<body>earth</body><detail/>)"), HasSubstr("for the Moon"));
}

}  // namespace detailed
}  // namespace
}  // namespace earthrise::runtime

#include "world/world.h"

#include <google/protobuf/text_format.h>

#include "command/poses.h"
#include "command/schema.pb.h"
#include "support/files.h"
#include "world/terrain_sources.h"

namespace earthrise::world {
namespace {

using namespace std::chrono_literals;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using testing::input_error_of;

constexpr double equator_radius = 6378137;
// EGM96 at 0 N, 0 E, from `cs2cs EPSG:4326+5773 EPSG:4979`.
constexpr double geoid_at_origin = 17.162;

command::Command parse(const std::string& text) {
  command::Command command;
  EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(text, &command)) << text;
  return command;
}

std::vector<command::Command> parse_all(const std::vector<std::string>& texts) {
  std::vector<command::Command> commands(texts.size());
  std::ranges::transform(texts, commands.begin(), parse);
  return commands;
}

command::Command batch_of(const std::vector<command::HostPose>& poses,
                          command::Datum datum = command::DATUM_ELLIPSOID) {
  command::Command command;
  command.mutable_poses()->set_datum(datum);
  for (const command::HostPose& pose : poses) command::append(*command.mutable_poses(), pose);
  return command;
}

void expect_near(const glm::dvec3& actual, const glm::dvec3& expected, double tolerance = 1e-3) {
  for (int axis = 0; axis < 3; ++axis)
    EXPECT_NEAR(actual[axis], expected[axis], tolerance) << "axis " << axis;
}

class WorldTest : public ::testing::Test {
 protected:
  World make(const std::vector<std::string>& texts) { return {parse_all(texts), {}, log}; }

  std::vector<std::string> warnings;
  Log log{[this](const std::string& line) { warnings.push_back(line); }};
};

TEST_F(WorldTest, EntitiesGetLabelsInOrderAndShareTheirModel) {
  const auto snapshot = make({"entity { name: 'a' index: 4 }", "entity { pos {} model: 'airliner' }",
                              "entity { name: 'lost' }", "entity { name: 'a' main: true eye { x: 15 } }"})
                            .snapshot();
  const auto& entities = snapshot->entities;
  ASSERT_EQ(entities.size(), 3);
  EXPECT_EQ(entities[0].label, 2);
  EXPECT_EQ(entities[1].label, 3);
  EXPECT_EQ(entities[0].index, 4);
  EXPECT_EQ(entities[1].index, -1);
  EXPECT_EQ(entities[0].eye.x, 15);
  EXPECT_EQ(snapshot->main_entity(), entities.data());
  EXPECT_FALSE(entities[0].placed);
  EXPECT_TRUE(entities[1].placed);
  ASSERT_NE(entities[0].model, nullptr);
  EXPECT_EQ(entities[0].model, entities[1].model);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("nothing places \"lost\"")));
}

TEST_F(WorldTest, HeightsCountFromTheirDatum) {
  const testing::TempDir dir;
  std::string plateau = "ncols 4\nnrows 4\nxllcorner -2\nyllcorner -2\ncellsize 1\n";
  for (int post = 0; post < 16; ++post) plateau += "500.0 ";
  const auto snapshot =
      make({fmt::format("terrain {{ elevation {{ src: '{}' crs: 'EPSG:4326' unit: UNIT_FT }} }}",
                        dir.write("plateau.asc", plateau).string()),
            "entity { pos { height: 10 } }", "entity { pos { height: 10 } datum: ENTITY_DATUM_ELLIPSOID }",
            "entity { pos { height: 10 } datum: ENTITY_DATUM_GROUND }"})
          .snapshot();
  expect_near(snapshot->entities[0].pose.position, {equator_radius + geoid_at_origin + 10, 0, 0});
  expect_near(snapshot->entities[1].pose.position, {equator_radius + 10, 0, 0});
  expect_near(snapshot->entities[2].pose.position, {equator_radius + geoid_at_origin + 152.4 + 10, 0, 0});
}

TEST_F(WorldTest, AnUpdateKeepsWhatItDoesNotMention) {
  World world = make({"terrain { body: BODY_MOON }", "entity { name: 'a' pos { height: 600 } }"});
  world.apply(parse("entity { name: 'a' rot { heading: 90 } }"), 1s);
  // At 0 N, 0 E, east is the planet's y axis.
  expect_near(world.snapshot()->entities[0].pose.to_parent({1, 0, 0}), {1738000, 1, 0});
}

TEST_F(WorldTest, PosesMoveOnlyKnownIndicesAndNeverAnOldSnapshot) {
  World world = make({"entity { index: 0 }", "entity { index: -1 pos {} }"});
  const auto before = world.snapshot();
  EXPECT_EQ(world.snapshot(), before);
  EXPECT_EQ(
      world.apply(
          batch_of(
              {{.index = 0, .height = 5}, {.index = 9}, {.index = -1, .lon = 90}, {.index = 0, .lat = NAN}},
              command::DATUM_SEA_LEVEL),
          1s),
      2);
  const auto after = world.snapshot();
  ASSERT_EQ(after->entities.size(), 2);
  EXPECT_FALSE(before->entities[0].placed);
  EXPECT_TRUE(after->entities[0].placed);
  expect_near(after->entities[0].pose.position, {equator_radius + geoid_at_origin + 5, 0, 0});
  EXPECT_EQ(after->entities[1].pose.position, before->entities[1].pose.position);
}

TEST_F(WorldTest, VelocityFollowsTheHostsClockOrElseOurs) {
  World world = make({"entity { index: 0 }"});
  const auto climb_after = [&](double host_time, double height, RunTime now) {
    world.apply(batch_of({{.time = host_time, .height = height}}), now);
    return world.snapshot()->entities[0].velocity;
  };
  expect_near(climb_after(10, 100, 0s), {0, 0, 0});
  expect_near(climb_after(10.5, 110, 1ms), {20, 0, 0});
  expect_near(climb_after(10.5, 140, 1001ms), {30, 0, 0});
  expect_near(climb_after(0, 150, 2s), {0, 0, 0});
  expect_near(climb_after(0.1, 1e6, 3s), {0, 0, 0});
}

TEST_F(WorldTest, UtcRunsAtItsRateAndDoesNotJumpWhenTheRateChanges) {
  World world = make({"time { rate: 60 }"});
  EXPECT_FALSE(world.snapshot()->utc_at(5s));
  world.apply(parse("time { utc { seconds: 1000 } }"), 1s);
  EXPECT_EQ(world.snapshot()->utc_at(3s), Utc{1120});
  world.apply(parse("time { rate: 0 }"), 4s);
  EXPECT_EQ(world.snapshot()->utc_at(99s), Utc{1180});
}

TEST_F(WorldTest, ARefusedCommandCitesItsPlaceAndChangesNothing) {
  World world = make({"entity { name: 'a' index: 0 main: true }"});
  const auto refusal = [&](const std::string& text) {
    return input_error_of([&] { world.apply(parse(text + " named_at: 's.xml:4'"), 1s); });
  };
  EXPECT_THAT(refusal("entity { name: 'b' index: 0 }"),
              HasSubstr("s.xml:4: \"b\" has index 0, and so has \"a\""));
  EXPECT_THAT(refusal("entity { name: 'b' main: true }"),
              HasSubstr("s.xml:4: both \"a\" and \"b\" are main"));
  EXPECT_THAT(refusal("entity { name: 'a' index: 1 part { name: 'no such' value: 1 } }"),
              AllOf(HasSubstr("s.xml:4"), HasSubstr("has no part \"no such\"")));
  EXPECT_THAT(refusal("terrain {}"), HasSubstr("can be added during a run"));
  EXPECT_EQ(world.snapshot()->entities.size(), 1);
  EXPECT_TRUE(world.has_index(0));

  world.apply(parse("entity { name: 'a' index: 1 }"), 2s);
  EXPECT_FALSE(world.has_index(0));
  EXPECT_TRUE(world.has_index(1));
}

TEST(TerrainSources, CommandsAccumulateAndAbsentWordsStayAbsent) {
  const terrain::Sources sources = terrain_sources(parse_all(
      {"terrain { body: BODY_MOON raster { src: 'any' } }", "time {}",
       "terrain { imagery { src: 'i' bounds { west: 1 south: 2 east: 3 north: 4 } } "
       "elevation { src: 'e' unit: UNIT_US_FT datum: DATUM_ELLIPSOID sea: false named_at: 's.xml:3' } }"}));
  EXPECT_EQ(sources.body, BodyKind::moon);
  ASSERT_EQ(sources.rasters.size(), 3);
  const terrain::Source& any = sources.rasters[0];
  EXPECT_FALSE(any.role || any.unit || any.datum || any.sea || any.bounds);
  const terrain::Source& elevation = sources.rasters[1];
  EXPECT_EQ(elevation.role, terrain::Role::elevation);
  EXPECT_NEAR(elevation.unit.value(), 0.30480061, 1e-8);
  EXPECT_EQ(elevation.datum, Datum::ellipsoid);
  EXPECT_EQ(elevation.sea, false);
  EXPECT_EQ(elevation.named_at, "s.xml:3");
  EXPECT_EQ(sources.rasters[2].role, terrain::Role::imagery);
  EXPECT_EQ(sources.rasters[2].bounds, glm::dvec4(1, 2, 3, 4));
}

}  // namespace
}  // namespace earthrise::world

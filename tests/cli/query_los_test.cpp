#include "core/text.h"
#include "process.h"

namespace earthrise::testing {
namespace {

/// On a smooth Moon, with a plate 2 m square that stands across the equator at 10 E, 100 m up.
Outcome ask_for_sight(std::string_view rows) {
  const TempDir folder;
  folder.write("plate.obj", "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nf 1 2 3 4\n");
  folder.write("scene.xml",
               "<scene><terrain body='moon'/><scenery>"
               "<entity name='plate' model='plate.obj' pos='0,10,100' rot='90,0,0'/></scenery></scene>");
  return Process(earthrise({"query", "los", "scene.xml"}), folder, {{"VK_DRIVER_FILES", "/none"}}, rows)
      .wait();
}

TEST(QueryLos, EachRowSaysWhatIsHitFirstAndWhere) {
  const Outcome outcome = ask_for_sight(
      "lat,lon,height,to_lat,to_lon,to_height\n"
      "0,0,2,0,0.17,2\n"
      "0,0,2,0,0.18,2\n"
      "5,20,300,5,20,-10\n"
      "0,9.999,100,0,10.001,100\n"
      "0,0,50,0,0.1,0\n");
  EXPECT_EQ(outcome.status, 0);
  // Two eyes 2 m up see each other over 0.1739 degrees. 0.001 degree is 30.325 m at 100 m.
  using ::testing::AllOf, ::testing::EndsWith, ::testing::HasSubstr;
  EXPECT_THAT(
      split(trim(outcome.out), "\n"),
      ::testing::ElementsAre(
          EndsWith("to_height,visible,range,hit_lat,hit_lon,hit_height,hit_entity"), EndsWith(",2,1,,,,,"),
          HasSubstr("0.18,2,0,20"), EndsWith(",0,300.000,5.00000000,20.00000000,0.000,"),
          AllOf(HasSubstr(",0,30.325,"), EndsWith(",10.00000000,100.000,plate")), EndsWith(",0,1,,,,,")));
}

TEST(QueryLos, ASphereTouchesTheGroundItsRadiusSooner) {
  const Outcome outcome =
      ask_for_sight("lat,lon,height,to_lat,to_lon,to_height,radius\n5,20,300,5,20,-10,25\n");
  const std::vector<std::string_view> cells = split(split(outcome.out, "\n").at(1), ",");
  EXPECT_NEAR(parse_number(cells.at(8)).value_or(0), 275, 0.02);
}

TEST(QueryLos, ABadRowOrAMissingColumnIsNamed) {
  const Outcome bad = ask_for_sight("lat,lon,height,to_lat,to_lon,to_height\n0,0,2,91,0,2\n");
  EXPECT_EQ(bad.status, 1);
  EXPECT_THAT(bad.err, ::testing::HasSubstr("standard input:2: column \"to_lat\""));
  EXPECT_THAT(ask_for_sight("lat,lon,height,to_lat,to_lon\n").err, ::testing::HasSubstr("to_height"));
}

}  // namespace
}  // namespace earthrise::testing

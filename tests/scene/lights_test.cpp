#include "scene/scene.h"
#include "support/files.h"

namespace earthrise::scene {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

class LightWords : public ::testing::Test {
 protected:
  [[nodiscard]] Scene load(std::string_view scenery) const {
    return load_scene(dir.write(
        "scene.xml", fmt::format("<scene><terrain origin='0,3'/><scenery>\n{}</scenery></scene>", scenery)));
  }
  [[nodiscard]] std::string refusal(std::string_view scenery) const {
    return testing::input_error_of([&] { std::ignore = load(scenery); });
  }

  testing::TempDir dir;
};

TEST_F(LightWords, LaterWordsWinNameByNameAndZerosCount) {
  const Scene scene = load(R"(<light name="a" pos="1,2,3" cone="20" color="1,1,1" step="2"/>
    <light-point pos="1,2,3" to="4,5,6" count="3" back-colour="Warm White"/>
    <light name="a" colour="0,1,0" pos="1,0,0"/>)");
  ASSERT_EQ(scene.commands.size(), 3);
  EXPECT_EQ(scene.commands[1].light().ShortDebugString(),
            R"(name: "a" type: LIGHT_TYPE_SPOT step: 2 pos { lat: 1 } colour { green: 1 } cone: 20)");
  EXPECT_EQ(scene.commands[2].light().ShortDebugString(),
            "type: LIGHT_TYPE_LIGHT_POINT pos { lat: 1 lon: 2 height: 3 } to { lat: 4 lon: 5 height: 6 } "
            "count: 3 back_colour { red: 1 green: 0.72 blue: 0.42 }");
}

TEST_F(LightWords, ARowEndsInTheTermsThatItStartsIn) {
  const Scene scene = load(R"(<light xyz="0,0,1" to="1000,0,2" count="2"/>
    <aircraft name="own" landing-lights="on"><light-point name="a" offset="1,2,3" to="400,5,6" count="2"/></aircraft>
    <aircraft name="own"><light name="a" on="false"/></aircraft>)");
  EXPECT_EQ(scene.commands[1].entity().ShortDebugString(),
            R"(name: "own" landing_lights: true light { name: "a" type: LIGHT_TYPE_LIGHT_POINT on: false )"
            R"(offset { x: 1 y: 2 z: 3 } to_offset { x: 400 y: 5 z: 6 } count: 2 })");
  // On the central meridian, UTM's scale is 0.9996; a degree of the equator is 111,319.5 m.
  const command::Position& end = scene.commands[2].light().to();
  EXPECT_NEAR(end.lon(), 3 + 1000 / 0.9996 / 111319.5, 1e-7);
  EXPECT_EQ(end.height(), 2);
}

TEST_F(LightWords, AFileIsFoundBesideTheSceneAndReplacesARow) {
  const auto file = dir.write("town.csv", "");
  const Scene scene =
      load(R"(<light name="a" xyz="0,0,1" to="9,0,2" count="2"/><light name="a" src="town.csv"/>)");
  const command::Light& light = scene.commands[1].light();
  EXPECT_EQ(light.src(), file);
  EXPECT_FALSE(light.has_pos() || light.has_to() || light.has_count());
}

TEST_F(LightWords, ContradictionsAreRefusedWithTheLineAndTheCure) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"<light/>", "Give it pos"},
      {"<entity><light name='txi' on='false'/></entity>", "no light named \"txi\""},
      {"<light offset='1,2,3'/>", "inside an <aircraft>"},
      {"<entity><light pos='1,2,3'/></entity>", "Give offset"},
      {"<entity><light xyz='1,2,3'/></entity>", "Give offset"},
      {"<light pos='1,2,3' to='1,2,4'/>", "needs a count"},
      {"<light pos='1,2,3' count='4'/>", "needs an end"},
      {"<light pos='1,2,3' to='100,2,4' count='4'/>", "lat must be from -90 to 90"},
      {"<light pos='1,2,3' abreast='4'/>", "need a width"},
      {"<light pos='1,2,3' pitch-step='1'/>", "Add abreast"},
      {"<light pos='1,2,3' to='1,2,4' count='2000' abreast='2000' width='9'/>", "Split these"},
      {"<light type='ambient' intensity='3'/>", "Write illuminance"},
      {"<light pos='1,2,3' illuminance='3'/>", "Write intensity"},
      {"<light pos='1,2,3' shadows='true'/>", "type=\"spot\""},
      {"<light pos='1,2,3' lobe='10,10'/>", "<light-point>"},
      {"<light pos='1,2,3' duty='0.1'/>", "needs a period"},
      {"<light pos='1,2,3' step='6'/>", "from 0 to 5"},
      {"<light pos='1,2,3' colour='ambre'/>", "Did you mean \"amber\""},
      {"<light pos='1,2,3' colour='0,0,0'/>", "cannot be black"},
      {"<light src='none.csv'/>", "none.csv"}};
  for (const auto& [scenery, cure] : cases)
    EXPECT_THAT(refusal(scenery), AllOf(HasSubstr("scene.xml:2: "), HasSubstr(cure))) << scenery;
}

}  // namespace
}  // namespace earthrise::scene

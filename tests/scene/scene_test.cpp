#include "scene/scene.h"

#include <cmath>

#include "support/files.h"

namespace earthrise::scene {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using testing::input_error_of;

class SceneTest : public ::testing::Test {
 protected:
  void touch(const std::vector<std::string>& names) const {
    for (const std::string& name : names) dir.write(name, "");
  }
  [[nodiscard]] Scene load(std::string_view xml) const { return load_scene(dir.write("scene.xml", xml)); }
  [[nodiscard]] std::string without_folder(std::string text) const {
    const std::string folder = dir.path().string() + '/';
    for (size_t at = 0; (at = text.find(folder)) != std::string::npos;) text.erase(at, folder.size());
    return text;
  }
  [[nodiscard]] std::string text_of(const google::protobuf::Message& message) const {
    return without_folder(message.ShortDebugString());
  }
  [[nodiscard]] std::string refusal(std::string_view xml) const {
    return without_folder(input_error_of([&] { std::ignore = load(xml); }));
  }
  template <class Rasters>
  [[nodiscard]] std::vector<std::string> paths_of(const Rasters& rasters) const {
    std::vector<std::string> paths(rasters.size());
    std::transform(rasters.begin(), rasters.end(), paths.begin(),
                   [&](const command::Raster& raster) { return without_folder(raster.src()); });
    return paths;
  }
  [[nodiscard]] command::Entity only_entity(const std::string& terrain, const std::string& words) const {
    return load(fmt::format("<scene><scenery><entity {}/></scenery><terrain {}/></scene>", words, terrain))
        .commands.back()
        .entity();
  }

  testing::TempDir dir;
};

TEST_F(SceneTest, EveryElementBecomesACommandOrASetting) {
  touch({"survey.tif", "ortho.tif", "models/a320.glb"});
  const Scene scene = load(R"(<scene version="1">
    <terrain body="earth">
      <elevation src="survey.tif" unit="ft" datum="ellipsoid" sea="false"/>
      <imagery src="ortho.tif" crs="EPSG:4326" bounds="1,2,3,4"/>
    </terrain>
    <time utc="1970-01-01T01:00:00Z" rate="2"/>
    <connect protocol="vsap" port="5501" model-geo-type="2"><object type="7" size="48"/><setup type="3" size="16"/></connect>
    <display size="640x480" quality="low" memory="512"/>
    <scenery>
      <aircraft name="own" index="0" main="true" model="airliner" pos="46.9,-121.9,3000" rot="90,1,2"/>
      <entity model="models/a320.glb" pos="1,2,3" datum="ground" eye="4,5,6"/>
    </scenery></scene>)");
  ASSERT_EQ(scene.commands.size(), 4);
  EXPECT_EQ(
      text_of(scene.commands[0].terrain()),
      R"(body: BODY_EARTH elevation { src: "survey.tif" unit: UNIT_FT datum: DATUM_ELLIPSOID sea: false )"
      R"(named_at: "scene.xml:3" } imagery { src: "ortho.tif" crs: "EPSG:4326" )"
      R"(bounds { west: 1 south: 2 east: 3 north: 4 } named_at: "scene.xml:4" })");
  EXPECT_EQ(text_of(scene.commands[1].time()), "utc { seconds: 3600 } rate: 2");
  EXPECT_EQ(text_of(scene.commands[2]),
            R"(entity { name: "own" index: 0 main: true model: "airliner" pos { lat: 46.9 lon: -121.9 )"
            R"(height: 3000 } rot { heading: 90 pitch: 1 roll: 2 } } named_at: "scene.xml:10")");
  EXPECT_EQ(text_of(scene.commands[3].entity()),
            R"(model: "models/a320.glb" pos { lat: 1 lon: 2 height: 3 } datum: ENTITY_DATUM_GROUND )"
            R"(eye { x: 4 y: 5 z: 6 })");
  EXPECT_EQ(text_of(scene.settings),
            R"(connect { protocol: PROTOCOL_VSAP port: 5501 model_geo_type: 2 object { type: 7 size: 48 } )"
            R"(setup { type: 3 size: 16 } named_at: "scene.xml:7" } )"
            R"(display { size { width: 640 height: 480 } quality: QUALITY_LOW memory: 512 })");
}

TEST_F(SceneTest, AnyAttributeMayBeAChildElement) {
  touch({"a.tif"});
  dir.write("site.xml", "<scene><terrain><elevation><src> a.tif </src></elevation></terrain></scene>");
  const Scene scene = load(R"(<scene><import><file>site.xml</file></import><scenery>
    <aircraft index="1"><name><![CDATA[a&b]]></name><pos>
      1,5; 2; 3 <!-- low -->
    </pos></aircraft></scenery></scene>)");
  EXPECT_THAT(paths_of(scene.commands[0].terrain().elevation()), ElementsAre("a.tif"));
  EXPECT_EQ(text_of(scene.commands[1].entity()), R"(name: "a&b" index: 1 pos { lat: 1.5 lon: 2 height: 3 })");
}

TEST_F(SceneTest, ImportsKeepTheirOwnFolderAndLaterValuesWin) {
  touch({"site/a.tif", "site/b.tif"});
  dir.write("site/site.xml", R"(<scene><terrain><elevation src="*.tif" unit="ft"/></terrain>
    <time utc="1970-01-02" rate="5"/><connect datum="ellipsoid"/><display fov="30" memory="99"/>
    <scenery><aircraft name="own" index="3" xyz="1,2,3" rot="90,5,5"/></scenery></scene>)");
  const Scene scene = load(R"(<scene><display fov="10"/><import file="site\site.xml"/>
    <terrain><elevation src="./site/a.tif" sea="true"/></terrain><time rate="0"/>
    <connect ip="127.0.0.1" port="5500"/><connect port="5501"/><display memory="50"/>
    <scenery><aircraft name="own" pos="4,5,6" rot="0,0,1"/></scenery></scene>)");
  ASSERT_EQ(scene.commands.size(), 3);
  const auto& elevation = scene.commands[0].terrain().elevation();
  ASSERT_THAT(paths_of(elevation), ElementsAre("site/b.tif", "./site/a.tif"));
  EXPECT_TRUE(elevation[1].sea() && elevation[1].unit() == command::UNIT_FT);
  EXPECT_EQ(text_of(scene.commands[1].time()), "utc { seconds: 86400 } rate: 0");
  EXPECT_EQ(text_of(scene.commands[2].entity()),
            R"(name: "own" index: 3 pos { lat: 4 lon: 5 height: 6 } rot { roll: 1 })");
  ASSERT_EQ(scene.settings.connect_size(), 2);
  EXPECT_EQ(scene.settings.connect(0).datum(), command::DATUM_ELLIPSOID);
  EXPECT_EQ(text_of(scene.settings.display()), "fov: 30 memory: 50");
  EXPECT_THAT(scene.files, ElementsAre(dir / "scene.xml", dir / "site/site.xml"));
}

TEST_F(SceneTest, TheLaterOfAParentAndAPlaceWins) {
  const Scene scene =
      load(R"(<scene><scenery><entity name="a" parent="b" offset="1,2,3"/><entity name="b" pos="1,2,3"/>
    <entity name="a" pos="4,5,6"/><entity name="b" parent="a"/></scenery></scene>)");
  EXPECT_EQ(text_of(scene.commands.end()[-2].entity()), R"(name: "a" pos { lat: 4 lon: 5 height: 6 })");
  EXPECT_EQ(text_of(scene.commands.back().entity()), R"(name: "b" parent: "a")");
}

TEST_F(SceneTest, AnImportCycleIsAnErrorButImportingTwiceIsNot) {
  dir.write("sub/b.xml", "<scene>\n<import file='../scene.xml'/></scene>");
  EXPECT_THAT(refusal("<scene><import file='sub/b.xml'/></scene>"),
              HasSubstr("sub/b.xml:2: import cycle: scene.xml imports sub/b.xml imports sub/../scene.xml"));
  dir.write("c.xml", "<scene/>");
  EXPECT_EQ(load("<scene><import file='c.xml'/><import file='c.xml'/></scene>").files.size(), 2);
}

TEST_F(SceneTest, PatternsAreSortedAndALiteralPathWins) {
  touch({"é [1]/dem/b.TIF", "é [1]/dem/a.tif", "é [1]/dem/a.tif.aux.xml", "é [1]/dem/._a.tif",
         "é [1]/x[1].tif", "é [1]/x1.tif", "é [1]/terrains/alps/c.tif"});
  const Scene scene = load_scene(dir.write("é [1]/s.xml", R"(<scene><terrain world="alps"><raster src="dem"/>
    <elevation src="d*\*.tif*"/><imagery src="x[1].tif"/></terrain></scene>)"));
  const command::Terrain& terrain = scene.commands[0].terrain();
  EXPECT_THAT(paths_of(terrain.raster()), ElementsAre("é [1]/terrains/alps", "é [1]/dem"));
  EXPECT_THAT(paths_of(terrain.elevation()), ElementsAre("é [1]/dem/a.tif", "é [1]/dem/b.TIF"));
  EXPECT_THAT(paths_of(terrain.imagery()), ElementsAre("é [1]/x[1].tif"));
}

TEST_F(SceneTest, AModelFolderGivesItsOnlyModelOrTheOneOfItsName) {
  touch({"models/airliner/x.glb", "models/airliner/x.png", "models/heli/rotor.glb", "models/heli/Heli.GLB",
         "models/kit/a.glb", "models/kit/b.glb"});
  EXPECT_EQ(without_folder(only_entity("", "model='airliner'").model()), "models/airliner/x.glb");
  EXPECT_EQ(without_folder(only_entity("", "model='heli'").model()), "models/heli/Heli.GLB");
  EXPECT_THAT(refusal("<scene><scenery><entity model='kit'/></scenery></scene>"),
              HasSubstr("a.glb and b.glb"));
}

TEST_F(SceneTest, GridPositionsAgreeWithUtmAndHeadingsTurnByTheConvergence) {
  // From `cs2cs EPSG:32632 EPSG:4326` and `cs2cs EPSG:32756 EPSG:4326`, of the origin plus the offset.
  struct Case {
    std::string terrain;
    double meridian, lat, lon;
  };
  for (const Case& known : {Case{"zone='32' origin='52.3,10.5'", 9, 52.206050318, 10.789539815},
                            Case{"origin='-33.9,151.2'", 153, -33.993125871, 151.414557221}}) {
    const command::Entity entity = only_entity(known.terrain, "xyz='20000,-10000,75' rot='90,1,2'");
    EXPECT_NEAR(entity.pos().lat(), known.lat, 1e-8);
    EXPECT_NEAR(entity.pos().lon(), known.lon, 1e-8);
    EXPECT_EQ(entity.pos().height(), 75);
    const double radian = 180 / M_PI;
    const double convergence =
        std::atan(std::tan((known.lon - known.meridian) / radian) * std::sin(known.lat / radian));
    EXPECT_NEAR(entity.rot().heading(), 90 + convergence * radian, 1e-4);
    EXPECT_EQ(entity.rot().roll(), 2);
  }
}

TEST_F(SceneTest, TheMoonsGridLiesOnItsOwnSphere) {
  const command::Entity entity = only_entity("body='moon' origin='0,3'", "xyz='0,30000,0'");
  EXPECT_NEAR(entity.pos().lat(), 30000 / 0.9996 / 1737400 * 180 / M_PI, 1e-9);
}

TEST_F(SceneTest, EveryEncodingGivesTheSameNamesAndLines) {
  const auto xml = [](const char* start, const char* end, const char* name) {
    return fmt::format("{0}<scene>{1}<scenery>{1}<entity name='{2}'/></scenery></scene>", start, end, name);
  };
  std::string little = "\xFF\xFE";
  std::string big = "\xFE\xFF";
  for (const char c : xml("", "\r\n", "Zo\xEB")) {
    little += {c, '\0'};
    big += {'\0', c};
  }
  for (const std::string& bytes : {xml("\uFEFF", "\r\n", "Zoë"), xml("", "\r", "Zo\xEB"), little, big,
                                   xml("<?xml version='1.0' encoding='ISO-8859-1'?>", "\n", "Zo\xEB"),
                                   xml("<?xml version='1.0' encoding='utf-16'?>", "\n", "Zoë")}) {
    const command::Command command = load(bytes).commands.back();
    EXPECT_EQ(command.entity().name(), "Zoë");
    EXPECT_EQ(without_folder(command.named_at()), "scene.xml:3");
  }
}

TEST_F(SceneTest, ErrorsGiveTheLineTheCauseAndTheCure) {
  touch({"dem/a.tif"});
  const std::vector<std::pair<std::string, std::string>> cases{
      {"<scenery><aircraft name='a'\nmodle='x'/></scenery>",
       "scene.xml:3: <aircraft> has no attribute \"modle\". Did you mean \"model\"?"},
      {"<terain/>", "scene.xml:2: <scene> has no element <terain>. Did you mean \"terrain\"?"},
      {"<terrain orgin='1,2'/>", "Did you mean \"origin\"?"},
      {"<aircraft/>", "Put it directly inside <scenery>"},
      {"<terrain>\n", "scene.xml:3: broken XML"},
      {"</scene><scene>", "scene.xml:2: <scene> comes after the end"},
      {"<version>2</version><future/>", "version 2, and this program reads version 1"},
      {"<weather visibility='1'/>", "visibility must be from 10 to"},
      {"<connect protocol='native' exercise='1'/>", "means nothing to the protocol native"},
      {"<connect reply-port='1'/>", "means nothing to the protocol vsap"},
      {"<type cigi='1'/>", "has no \"model\""},
      {"<type model='rover' pos='1,2,3'/>", "the host says that of each entity"},
      {"<type model='rover'><bind part='1'/></type>", "<bind> needs one of"},
      {"<terrain name='alps' origin='1,2'/>", "a scene has one grid"},
      {"<connect><object type='7'/></connect>", "<object> has no \"size\""},
      {"<connect><setup type='7' size='2'/></connect>", "too small"},
      {"<connect port='1'><port>2</port></connect>", "gives \"port\" twice"},
      {"<display fov='180'/>", "scene.xml:2: fov=\"180\": fov must be from"},
      {"<terrain elevation='dem/a.tif'/>", "Write <elevation src="},
      {"<terrain><elevation>dem/a.tif</elevation></terrain>", "stray text \"dem/a.tif\""},
      {"<terrain><elevation/></terrain>", "<elevation> has no \"src\""},
      {"<terrain><elevation src='Dem/a.tif'/></terrain>",
       "scene.xml:2: Dem/a.tif: there is no such file or folder. Check the path; the nearest name is "
       "\"dem\""},
      {"<terrain><elevation src='dem/*.hgt'/></terrain>", "dem/*.hgt: no file matches"},
      {"<terrain><imagery src='dem' bounds='0,5,1,4'/></terrain>", "west,south,east,north"},
      {"<terrain world='alps'/>", "terrains/alps: there is no such"},
      {"<terrain zone='61'/>", "from 1 to 60"},
      {"<import file='site.xml'/>", "scene.xml:2: site.xml: there is no such"},
      {"<scenery><entity model='airlner'/></scenery>", "Did you mean \"airliner\"?"},
      {"<scenery><entity><pos lat='1'/></entity></scenery>", "<pos> holds only its value"},
      {"<scenery><entity pos='0,0,0' xyz='0,0,0'/></scenery>", "both pos and xyz"},
      {"<scenery><entity>\n<part name='hook'/></entity></scenery>",
       "scene.xml:3: the <part> \"hook\" sets nothing"},
      {"<scenery><entity><switch name='damage'/></entity></scenery>", "sets nothing. Add state."},
      {"<scenery><entity xyz='0,0,0'/></scenery>", "xyz needs a grid"},
      {"<terrain origin='0,0'/><scenery><entity xyz='1e8,0,0'/></scenery>", "beyond the grid"},
      {"<terrain zone='32' origin='47,-122'/>\n<scenery><entity xyz='0,0,0'/></scenery>",
       "scene.xml:2: the origin lies in UTM zone 10"}};
  for (const auto& [body, message] : cases) {
    EXPECT_THAT(refusal(fmt::format("<scene>\n{}</scene>", body)), HasSubstr(message));
  }
  EXPECT_THAT(refusal(""), HasSubstr("scene.xml:1: broken XML"));
  EXPECT_THAT(refusal("<kml/>"), HasSubstr("not a scene"));
}

TEST_F(SceneTest, SourcesAreOneSceneOrAnyRasters) {
  touch({"b.tif", "b.tif.aux.xml", "dem/a.tif"});
  const auto label = dir.write("ldem.xml", "<Product_Observational/>");
  const auto file = dir.write("s.XML", "<scene><connect/></scene>");
  EXPECT_EQ(load_sources({file}).settings.connect_size(), 1);
  EXPECT_THAT(paths_of(load_sources({dir / "b.tif", dir / "b.tif.aux.xml", dir / "dem", label})
                           .commands.at(0)
                           .terrain()
                           .raster()),
              ElementsAre("b.tif", "dem", "ldem.xml"));
  EXPECT_THAT(input_error_of([&] { std::ignore = load_sources({dir / "b.tif", file}); }),
              HasSubstr("the only source"));
  EXPECT_THAT(input_error_of([&] { std::ignore = load_sources({dir / "c.tif"}); }),
              HasSubstr("c.tif: there is no such"));
}

}  // namespace
}  // namespace earthrise::scene

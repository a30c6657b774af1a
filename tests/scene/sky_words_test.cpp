#include "scene/scene.h"
#include "support/files.h"

namespace earthrise::scene {
namespace {

class SkyWords : public ::testing::Test {
 protected:
  SkyWords() {
    for (const char* name : {"k/b.bsp", "k/a.bsp", "k/leap.tls", "k/up.png", "north.png"})
      folder_.write(name, "");
  }

  /// The last command of a scene, with paths from its folder.
  [[nodiscard]] std::string read(const std::string& words) const {
    std::string text = load_scene(folder_.write("scene.xml", "<scene>\n" + words + "</scene>"))
                           .commands.back()
                           .ShortDebugString();
    const std::string prefix = folder_.path().string() + '/';
    for (size_t at = 0; (at = text.find(prefix)) != std::string::npos;) text.erase(at, prefix.size());
    return text;
  }

  testing::TempDir folder_;
};

TEST_F(SkyWords, KernelsAddUpInOrderEachFromItsOwnFilesFolder) {
  folder_.write("k/site.xml", "<scene><spice><kernel>leap.tls</kernel></spice></scene>");
  EXPECT_EQ(
      read("<import file='k/site.xml'/><spice><kernel src='k/*.bsp'/></spice>"),
      R"(spice { kernel { src: "k/leap.tls" named_at: "k/site.xml:1" } )"
      R"(kernel { src: "k/a.bsp" named_at: "scene.xml:2" } kernel { src: "k/b.bsp" named_at: "scene.xml:2" } })");
  EXPECT_EQ(read("<spice src='k/a.bsp'/>"), R"(spice { kernel { src: "k/a.bsp" named_at: "scene.xml:2" } })");
}

TEST_F(SkyWords, TheLaterVisibilityWins) {
  EXPECT_EQ(read("<weather visibility='800'/><weather><visibility>20000</visibility></weather>"),
            R"(weather { visibility: 20000 } named_at: "scene.xml:2")");
}

TEST_F(SkyWords, TheLaterOfEvAndAutomaticWins) {
  EXPECT_EQ(read("<exposure automatic='true' compensation='-1'/><exposure ev='14'/>"),
            "exposure { ev: 14 compensation: -1 }");
  EXPECT_THAT(read("<exposure ev='14'/><exposure automatic='true'/>"),
              ::testing::HasSubstr("automatic: true"));
}

TEST_F(SkyWords, FacesOfTheSkyBoxMergeAcrossImports) {
  folder_.write("k/site.xml", "<scene><skybox up='up.png' luminance='5000'/></scene>");
  EXPECT_THAT(read("<import file='k/site.xml'/><skybox north='north.png'/>"),
              ::testing::StartsWith(R"(skybox { north: "north.png" up: "k/up.png" luminance: 5000 })"));
}

TEST_F(SkyWords, MistakesAreRefusedWithTheirLine) {
  for (const auto& each : {std::pair{"<spice><kernal src='k/a.bsp'/></spice>", "Did you mean \"kernel\"?"},
                           {"<spice><kernel file='k/a.bsp'/></spice>", "has no attribute \"file\""},
                           {"<spice><kernel/></spice>", "<kernel> has no \"src\""},
                           {"<spice><kernel src='k/c.bsp'/></spice>", "k/c.bsp: there is no such"},
                           {"<spice><kernel src='k/*.bpc'/></spice>", "no file matches"},
                           {"<weather visibility='far'/>", "visibility=\"far\""},
                           {"<exposure ev='31'/>", "from -12 to 30"},
                           {"<exposure compensation='-21'/>", "from -20 to 20"},
                           {"<skybox nort='north.png'/>", "Did you mean \"north\"?"},
                           {"<skybox east='east.png'/>", "east.png: there is no such"},
                           {"<skybox luminance='-1'/>", "luminance must be from 0"}}) {
    EXPECT_THAT(testing::input_error_of([&] { std::ignore = read(each.first); }),
                ::testing::AllOf(::testing::HasSubstr("scene.xml:2: "), ::testing::HasSubstr(each.second)));
  }
}

}  // namespace
}  // namespace earthrise::scene

#include "scene/scene.h"
#include "support/files.h"

namespace earthrise::scene {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

class SkyWords : public ::testing::Test {
 protected:
  [[nodiscard]] Scene load(std::string_view words) const {
    return load_scene(dir.write("scene.xml", fmt::format("<scene>\n{}</scene>", words)));
  }

  testing::TempDir dir;
};

TEST_F(SkyWords, KernelsKeepTheirOrderInEverySpelling) {
  for (const char* name : {"z.tls", "k/b.bsp", "k/a.bsp", "moon.tf"}) dir.write(name, "");
  const Scene scene = load(R"(<spice src="z.tls"><kernel src="k/*.bsp"/></spice>
    <spice><kernel> moon.tf </kernel></spice>)");
  std::vector<std::filesystem::path> files;
  for (const command::Kernel& kernel : scene.commands.at(1).spice().kernel())
    files.emplace_back(kernel.src());
  EXPECT_THAT(files,
              ::testing::ElementsAre(dir / "z.tls", dir / "k/a.bsp", dir / "k/b.bsp", dir / "moon.tf"));
}

TEST_F(SkyWords, LaterWordsWinAndFacesLieBesideTheirOwnFile) {
  dir.write("site/n.png", "");
  dir.write("u.png", "");
  dir.write("site/site.xml", R"(<scene><skybox north="n.png" luminance="5"/><weather visibility="100"/>
    <exposure automatic="true" compensation="1"/></scene>)");
  const Scene scene = load(R"(<import file="site/site.xml"/><weather visibility="800"/><exposure ev="3"/>
    <skybox up="u.png"/><scenery><entity spice="LRO" shading="Lambert"/></scenery>)");
  ASSERT_EQ(scene.commands.size(), 5);
  EXPECT_EQ(scene.commands[1].weather().visibility(), 800);
  EXPECT_EQ(scene.commands[2].exposure().ShortDebugString(), "ev: 3 compensation: 1");
  const command::SkyBox& box = scene.commands[3].skybox();
  EXPECT_EQ(box.north(), dir / "site/n.png");
  EXPECT_EQ(box.up(), dir / "u.png");
  EXPECT_EQ(box.luminance(), 5);
  EXPECT_EQ(scene.commands[4].entity().ShortDebugString(), R"(spice: "LRO" shading: SHADING_LAMBERT)");
}

TEST_F(SkyWords, MistakesAreRefusedWithTheirLine) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"<spice><kernel src='none.bsp'/></spice>", "none.bsp"},
      {"<weather visibility='5'/>", "must be from 10"},
      {"<exposure ev='bright'/>", "plain number"},
      {"<skybox top='a.png'/>", "no attribute \"top\""},
      {"<skybox up='none.png'/>", "none.png"}};
  for (const auto& [words, cure] : cases) {
    const auto read = [this, &text = words] { std::ignore = load(text); };
    EXPECT_THAT(testing::input_error_of(read), AllOf(HasSubstr("scene.xml:2: "), HasSubstr(cure)));
  }
}

}  // namespace
}  // namespace earthrise::scene

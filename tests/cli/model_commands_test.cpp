// `info` and `convert` on models.

#include "core/files.h"
#include "media/image_file.h"
#include "process.h"
#include "support/flt_writer.h"

namespace earthrise::testing {
namespace {
namespace model_commands {

using nlohmann::json;
using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;

class ModelCommands : public ::testing::Test {
 protected:
  ModelCommands() {
    media::write_png(folder_ / "paint.png", paint_);
    FltWriter tank;
    tank.texture(0, "paint.png").group("tank").push();
    tank.lod("fine", 0, 80).push().square({0, 0, 0}, 4, {.texture = 0});
    tank.dof("rudder", {2, 0, 0}).f64(248, {-25, 25}).push().square({2, 0, 1}).pop().pop();
    tank.lod("coarse", 80, 900).push().square({0, 0, 0}, 4).pop();
    tank.switch_node("damage", {1, 2}).push().square({0, 0, 2}).square({0, 0, 3}).pop().pop();
    folder_.write("tank.flt", tank.bytes());
  }

  Outcome run(const Words& words, const Environment& environment = {}) {
    return Process(earthrise(words), folder_, environment).wait();
  }
  json info(const std::string& model) { return json::parse(run({"info", model, "--json"}).out); }
  json converted(const std::string& model) {
    const Outcome outcome = run({"convert", model, "out.glb"});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return info("out.glb");
  }
  std::string refusal(const Words& words, const Environment& environment = {}, int status = 1) {
    const Outcome outcome = run(words, environment);
    EXPECT_EQ(outcome.status, status) << outcome.err;
    return outcome.err;
  }
  bool osgconv(const std::string& from, const std::string& to) {
    return Process({"/usr/bin/env", "osgconv", from, to}, folder_, {{"OSG_OPTIMIZER", "OFF"}})
               .wait()
               .status == 0;
  }

  /// The first texture of out.glb.
  media::Image embedded_image() {
    const std::string bytes = read_file(folder_ / "out.glb");
    return media::decode_image(bytes.substr(bytes.find("\x89PNG"))).value();
  }

  TempDir folder_;
  media::Image paint_{1, 2, {200, 100, 50, 255, 10, 20, 30, 255}};
};

TEST_F(ModelCommands, InfoListsWhatAModelHolds) {
  const json facts = info("tank.flt");
  const json expected =
      json::parse(R"({"triangles": 10, "size": [4, 4, 3], "box": {"min": [0, 0, -3], "max": [4, 4, 0]},
      "parts": ["rudder"], "textures": ["paint.png"], "texture_sizes": [[1, 2]], "warnings": [],
      "levels": [{"name": "fine", "near": 0, "far": 80, "triangles": 4}, {"name": "coarse", "near": 80, "far": 900, "triangles": 2}]})");
  for (const auto& fact : expected.items()) EXPECT_EQ(facts[fact.key()], fact.value());
  EXPECT_THAT(
      run({"info", "tank.flt"}).out,
      AllOf(HasSubstr("4 m long, 4 m wide, 3 m high"), ContainsRegex("coarse +80 to 900 m +2 triangles"),
            HasSubstr("rudder  yaw  -25 to 25°"), HasSubstr("damage  2 states"),
            HasSubstr("rig:\n  rudder  rudder"), HasSubstr("paint.png  1 x 2")));
}

TEST_F(ModelCommands, NamesOfAnyBytesHarmNeitherJsonNorTheTerminal) {
  folder_.write("odd.flt", FltWriter()
                               .texture(0, "\x1b[2J.png")
                               .dof("H\xF6he\x1b[2J\n")
                               .push()
                               .square({}, 1, {.texture = 0})
                               .pop()
                               .bytes());
  EXPECT_THAT(info("odd.flt")["parts"][0].get<std::string>(), HasSubstr("Höhe"));
  EXPECT_THAT(run({"info", "odd.flt"}).out, AllOf(HasSubstr("Höhe"), Not(HasSubstr("\x1b"))));
  EXPECT_THAT(run({"convert", "odd.flt", "odd.glb"}).err,
              AllOf(HasSubstr("[2J.png"), Not(HasSubstr("\x1b"))));
  EXPECT_EQ(info("odd.glb")["parts"], info("odd.flt")["parts"]);
}

TEST_F(ModelCommands, InfoOnAFolderDescribesItsModelOrSaysWhichToName) {
  const std::string tank = read_file(folder_ / "tank.flt");
  folder_.write("fleet/one/a.flt", tank);
  EXPECT_EQ(info("fleet/one")["levels"], info("tank.flt")["levels"]);
  EXPECT_THAT(refusal({"info", "fleet"}), HasSubstr("such as fleet/one/a.flt"));
  folder_.write("fleet/one/b.flt", tank);
  EXPECT_THAT(refusal({"info", "fleet/one"}), HasSubstr("holds a.flt and b.flt"));
}

TEST_F(ModelCommands, ConvertKeepsAllThatInfoTells) {
  EXPECT_EQ(converted("tank.flt"), info("tank.flt"));
  EXPECT_EQ(embedded_image().rgba, paint_.rgba);
  EXPECT_EQ(converted("airliner")["rig"], info("airliner")["rig"]);
}

TEST_F(ModelCommands, ConvertSparesItsInputAndAnOldOutput) {
  converted("tank.flt");
  const std::string before = read_file(folder_ / "out.glb");
  std::filesystem::create_symlink("out.glb", folder_ / "link.glb");
  EXPECT_THAT(refusal({"convert", "out.glb", "link.glb"}), HasSubstr("the model itself"));
  EXPECT_THAT(refusal({"convert", "absent.flt", "out.glb"}), HasSubstr("absent.flt"));
  EXPECT_THAT(refusal({"convert", "tank.flt", "out.fbx"}, {}, 2), HasSubstr(".glb"));
  EXPECT_EQ(read_file(folder_ / "out.glb"), before);
}

TEST_F(ModelCommands, AnOpenSceneGraphFileSaysWhatItNeeds) {
  folder_.write("a.ive", "junk");
  EXPECT_THAT(refusal({"info", "a.ive"}), HasSubstr("earthrise convert a.ive a.glb"));
  EXPECT_THAT(refusal({"convert", "a.ive", "a.glb"}, {{"PATH", folder_.path()}}),
              HasSubstr("install openscenegraph"));
}

TEST_F(ModelCommands, OpenSceneGraphFilesKeepTheirPartsLevelsAndEmbeddedTextures) {
  if (!osgconv("tank.flt", "./-a b;.ive")) GTEST_SKIP() << "needs osgconv";
  ASSERT_TRUE(osgconv("tank.flt", "tank.osgb"));
  const json original = info("tank.flt");
  folder_.write("paint.png", "another file now");
  for (const char* file : {"./-a b;.ive", "tank.osgb"}) {
    const json facts = converted(file);
    for (const char* key : {"triangles", "box", "parts", "texture_sizes", "warnings"})
      EXPECT_EQ(facts[key], original[key]) << file;
    EXPECT_EQ(facts["levels"][1]["near"], 80);
    EXPECT_EQ(facts["switches"][0]["states"], 2);
    EXPECT_EQ(embedded_image().rgba, paint_.rgba);
  }
  EXPECT_EQ(read_file(folder_ / "paint.png"), "another file now");

  folder_.write("junk.ive", "junk");
  const TempDir scratch;
  EXPECT_THAT(refusal({"convert", "junk.ive", "junk.glb"}, {{"TMPDIR", scratch.path()}}),
              HasSubstr("junk.ive: osgconv could not convert it, and said"));
  EXPECT_TRUE(std::filesystem::is_empty(scratch.path()));
}

TEST_F(ModelCommands, AnEmbeddedDxtTextureWithMipmapsIsDecoded) {
  // 4 by 4, 2 by 2 and 1 by 1, each one block of pure red.
  std::array<uint32_t, 38> dds{0x20534444, 124, 0xA1007, 4, 4, 8, 0, 3};
  dds[19] = 32;
  dds[20] = 4;
  dds[21] = 0x31545844;
  dds[27] = 0x401008;
  dds[32] = dds[34] = dds[36] = 0xF800;
  folder_.write("red.dds", {reinterpret_cast<const char*>(dds.data()), sizeof dds});
  folder_.write("red.flt", FltWriter().texture(0, "red.dds").square({}, 1, {.texture = 0}).bytes());
  if (!osgconv("red.flt", "red.ive")) GTEST_SKIP() << "needs osgconv";
  std::filesystem::remove(folder_ / "red.dds");
  ASSERT_EQ(converted("red.ive")["texture_sizes"], json::parse("[[4, 4]]"));
  const std::vector<uint8_t> rgba = embedded_image().rgba;
  EXPECT_EQ(std::tuple(rgba[0], rgba[1], rgba[2], rgba[3]), std::tuple(255, 0, 0, 255));
}

}  // namespace model_commands
}  // namespace
}  // namespace earthrise::testing

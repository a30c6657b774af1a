#include <csignal>

#include "media/image_file.h"
#include "process.h"

namespace earthrise::testing {
namespace {

class ReferenceQuality : public ::testing::Test {
 protected:
  ReferenceQuality() {
    folder_.write("ball.xml", R"(<scene><terrain body="none"/><camera at="0,-3,0" look-at="0,0,0"/>
        <scenery><entity shape="sphere" at="0,0,0" colour="red"/></scenery></scene>)");
  }

  /// With no Vulkan driver to be found.
  Process start(Words words) {
    words.insert(words.end(), {"--size", "32x32"});
    return {earthrise(words), folder_, {{"VK_DRIVER_FILES", "none.json"}, {"VK_ICD_FILENAMES", "none.json"}}};
  }

  TempDir folder_;
};

TEST_F(ReferenceQuality, NeedsNoGraphicsDevice) {
  const Outcome drawn = start({"render", "ball.xml", "-o", "a.png"}).wait();
  EXPECT_EQ(drawn.status, 1);
  EXPECT_THAT(drawn.err, ::testing::HasSubstr("Vulkan"));

  const Outcome traced = start({"render", "ball.xml", "-o", "a.png", "--quality", "reference", "--samples",
                                "4", "--range", "r.tif", "--labels", "l.tif", "--report", "a.json"})
                             .wait();
  ASSERT_EQ(traced.status, 0) << traced.err;
  EXPECT_THAT(traced.err, ::testing::HasSubstr("100%  row 32 of 32"));
  EXPECT_EQ(read_json(folder_ / "a.json")["quality"], "reference");
  const media::Image picture = media::read_image(folder_ / "a.png").value();
  constexpr size_t middle = size_t{4} * (16 * 32 + 16);
  EXPECT_GT(picture.rgba.at(middle), picture.rgba.at(middle + 1) + 50);

  const Outcome film = start({"render", "ball.xml", "-o", "a.mp4", "--quality", "reference", "--samples", "1",
                              "--duration", "1", "--fps", "2"})
                           .wait();
  EXPECT_EQ(film.status, 0) << film.err;
  EXPECT_THAT(film.err, ::testing::HasSubstr("frame 2 of 2"));
}

TEST_F(ReferenceQuality, SaysWhatItCannotDoAndWritesNothing) {
  folder_.write("two.xml", R"(<scene><import file="ball.xml"/><camera name="b" at="3,0,0"/></scene>)");
  const auto refuses = [&](const Words& words, int status, const std::string& message) {
    const Outcome outcome = start(words).wait();
    EXPECT_EQ(outcome.status, status) << outcome.err;
    EXPECT_THAT(outcome.err, ::testing::HasSubstr(message));
  };
  refuses({"render", "ball.xml", "-o", "a.png", "--samples", "4"}, 2, "Add --quality reference");
  refuses({"render", "ball.xml", "-o", "a.png", "--quality", "reference", "--samples", "0"}, 2, "from 1 to");
  refuses({"render", "ball.xml", "-o", "a.png", "--quality", "traced"}, 2, "for the path tracer reference");
  refuses({"run", "ball.xml", "--quality", "reference"}, 2, "--quality");
  refuses({"render", "two.xml", "-o", "a.png", "--quality", "reference"}, 1, "one camera");
  refuses({"render", "ball.xml", "-o", "a.png", "--quality", "reference", "--sunlight", "s.tif"}, 1,
          "planet");
  EXPECT_FALSE(std::filesystem::exists(folder_ / "a.png"));
}

TEST_F(ReferenceQuality, AnInterruptEndsItAndWritesNothing) {
  Process tracer =
      start({"render", "ball.xml", "-o", "a.exr", "--quality", "reference", "--samples", "100000"});
  ASSERT_TRUE(eventually([&] { return tracer.err().find("row 1 of") != std::string::npos; }));
  const Outcome outcome = tracer.stop(SIGINT);
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, ::testing::HasSubstr("nothing was written"));
  EXPECT_FALSE(std::filesystem::exists(folder_ / "a.exr"));
}

}  // namespace
}  // namespace earthrise::testing

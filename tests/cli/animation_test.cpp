// OpenModelica's results, as users play them.

#include <glm/glm.hpp>

#include "media/image_file.h"
#include "process.h"
#include "support/modelica_files.h"

namespace earthrise::testing {
namespace {

class Animations : public ::testing::Test {
 protected:
  Animations() {
    folder_.write("Slide_visual.xml",
                  visual_xml(shape_xml("block", "box", {{"r", "x 0 0"}, {"width", "1"}})));
    folder_.write("Slide_res.mat", MatResult{{5, 5.25, 5.5}, {{"x", {0, 2, 4}}}}.bytes());
  }

  Outcome run(Words words, int status = 0) {
    if (words[0] != "info") words.insert(words.end(), {"--size", "96x54", "--quality", "basic"});
    Outcome outcome = Process(earthrise(words), folder_).wait();
    EXPECT_EQ(outcome.status, status) << outcome.err;
    return outcome;
  }
  /// The mean column of the red pixels.
  double block_in(const std::string& picture) {
    const media::Image image = media::read_image(folder_ / picture).value();
    glm::dvec2 sum(0);
    for (size_t n = 0; n < image.rgba.size() / 4; ++n) {
      if (image.rgba[4 * n] > image.rgba[4 * n + 2] + 50) sum += glm::dvec2(n % image.width, 1);
    }
    return sum.x / sum.y;
  }

  TempDir folder_;
};

TEST_F(Animations, PicturesAVideoAndAReplayShowTheBlockCrossTheView) {
  run({"render", "Slide_visual.xml", "-o", "first.png"});
  EXPECT_LT(block_in("first.png"), 24);
  run({"run", "Slide_res.mat", "--headless", "--screenshot", "last.png"});
  EXPECT_GT(block_in("last.png"), 72);
  run({"render", "Slide_visual.xml", "--at", "0.125", "-o", "a.png", "--report", "a.json"});
  EXPECT_NEAR(read_json(folder_ / "a.json")["entities"][0]["at"][0].get<double>(), 1.5, 1e-4);

  run({"render", "Slide_visual.xml", "-o", "a.mp4", "--fps", "2.5", "--speed", "0.25"});
  Process({"ffmpeg", "-v", "error", "-i", "a.mp4", "frame%d.png"}, folder_).wait();
  EXPECT_NEAR(block_in("frame1.png"), block_in("first.png"), 1);
  EXPECT_GT(block_in("frame5.png"), 56);
  EXPECT_FALSE(std::filesystem::exists(folder_ / "frame6.png"));
}

TEST_F(Animations, InfoSaysWhatItHoldsAndWhatIsWrong) {
  const auto info = [&] { return nlohmann::json::parse(run({"info", "Slide_visual.xml", "--json"}).out); };
  const nlohmann::json facts = info();
  EXPECT_EQ(facts["types"]["box"], 1);
  EXPECT_EQ(facts["samples"], 3);
  EXPECT_EQ(facts["bounds_m"][1][0], 5);
  EXPECT_EQ(facts["warnings"], nlohmann::json::array());
  EXPECT_THAT(run({"render", "Slide_visual.xml", "-o", "a.png", "--report", "Slide_res.mat"}, 1).err,
              ::testing::HasSubstr("would be lost"));

  folder_.write("Slide_res.mat", "MATLAB 5.0 MAT-file");
  EXPECT_EQ(info()["plays"], false);
  EXPECT_THAT(run({"run", "Slide_visual.xml", "--headless"}, 1).err,
              ::testing::HasSubstr("Slide_res.mat: this is not a simulation's result"));
}

}  // namespace
}  // namespace earthrise::testing

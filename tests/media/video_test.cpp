#include "media/video.h"

#include "core/files.h"
#include "support/files.h"

namespace earthrise::media {
namespace {

std::string printed_by(const std::string& command, const testing::TempDir& folder) {
  EXPECT_EQ(std::system(("cd '" + folder.path().string() + "' && " + command + " > printed").c_str()), 0)
      << command;
  return read_file(folder / "printed");
}

TEST(Video, FfmpegReadsBackItsSizeRateTagsAndColours) {
  const testing::TempDir folder;
  VideoWriter video(folder / "a:b.mp4", 33, 17, 12.5);
  for (int frame = 0; frame < 3; ++frame) {
    Image picture{33, 17, std::vector<uint8_t>(size_t{4} * 33 * 17)};
    for (size_t byte = frame; byte < picture.rgba.size(); byte += 4) picture.rgba[byte] = 255;
    video.add(picture);
  }
  video.finish();
  EXPECT_EQ(
      printed_by(
          "ffprobe -v error -of csv=p=0 -show_entries stream=codec_name,width,height,color_range,color_space,"
          "color_transfer,color_primaries,avg_frame_rate,duration,nb_frames ./a:b.mp4",
          folder),
      "h264,34,18,tv,bt709,bt709,bt709,25/2,0.240000,3\n");

  // Y', Cb and Cr of red, green and blue, from BT.709's coefficients.
  constexpr std::array<std::array<int, 3>, 3> expected{{{63, 102, 240}, {173, 42, 26}, {32, 240, 118}}};
  constexpr std::array plane_ends{34 * 18, 34 * 18 * 5 / 4, 34 * 18 * 3 / 2};
  const std::string raw = printed_by("ffmpeg -v error -i ./a:b.mp4 -f rawvideo -", folder);
  ASSERT_EQ(raw.size(), 3 * plane_ends[2]);
  for (int frame = 0; frame < 3; ++frame) {
    for (int plane = 0; plane < 3; ++plane)
      EXPECT_NEAR(static_cast<uint8_t>(raw[frame * plane_ends[2] + plane_ends[plane] - 1]),
                  expected[frame][plane], 2);
  }
}

TEST(Video, OneThatIsNotFinishedLeavesTheOldFileAndNothingElse) {
  const testing::TempDir folder;
  VideoWriter(folder.write("a.mp4", "old"), 2, 2, 30).add({2, 2, std::vector<uint8_t>(16)});
  EXPECT_EQ(read_file(folder / "a.mp4"), "old");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

}  // namespace
}  // namespace earthrise::media

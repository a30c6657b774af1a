#include "media/exr.h"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfStandardAttributes.h>

#include <cmath>

#include "core/files.h"
#include "support/files.h"

namespace earthrise::media {
namespace {

using ::testing::HasSubstr;
using testing::input_error_of;
using testing::TempDir;

/// From starlight to beyond the Sun, over more than one block of 16 rows.
Radiance wide_range() {
  Radiance picture{3, 20};
  for (int i = 0; i < 180; ++i) picture.rgb.push_back(1e-6F * std::pow(1.23F, i));
  return picture;
}

TEST(Exr, OpenExrReadsEveryValueExactlyWithItsUnits) {
  const TempDir folder;
  const Radiance picture = wide_range();
  write_exr(folder / "é a.exr", picture);
  Imf::InputFile file((folder / "é a.exr").c_str());
  const Imf::Header& header = file.header();
  ASSERT_EQ(header.dataWindow(), Imath::Box2i({0, 0}, {2, 19}));
  EXPECT_EQ(header.compression(), Imf::ZIP_COMPRESSION);
  EXPECT_EQ(Imf::whiteLuminance(header), 1);
  // The library's default is Rec. 709.
  EXPECT_TRUE(Imf::chromaticities(header) == Imf::Chromaticities());
  size_t offset = 0;
  for (const char* channel : {"R", "G", "B"}) {
    std::vector<float> plane(60);
    Imf::FrameBuffer slices;
    slices.insert(channel, Imf::Slice::Make(Imf::FLOAT, plane.data(), header.dataWindow()));
    file.setFrameBuffer(slices);
    file.readPixels(0, 19);
    for (size_t i = 0; i < plane.size(); ++i) ASSERT_EQ(plane[i], picture.rgb[3 * i + offset]) << channel;
    ++offset;
  }
}

TEST(Exr, SamePictureGivesTheSameBytes) {
  const TempDir folder;
  write_exr(folder / "a.exr", wide_range());
  write_exr(folder / "b.exr", wide_range());
  EXPECT_EQ(read_file(folder / "a.exr"), read_file(folder / "b.exr"));
}

TEST(Exr, FailureNamesTheFileAndLeavesTheOldOne) {
  const TempDir folder;
  EXPECT_THAT(input_error_of([&] { write_exr(folder / "absent/a.exr", wide_range()); }), HasSubstr("a.exr"));
  const auto old = folder.write("old.exr", "old");
  EXPECT_THAT(input_error_of([&] { write_exr(old, {}); }), HasSubstr("old.exr: 0x0 pixels"));
  EXPECT_EQ(read_file(old), "old");
}

}  // namespace
}  // namespace earthrise::media

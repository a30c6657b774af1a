#include <gdal.h>

#include <cmath>

#include "core/files.h"
#include "media/image_file.h"
#include "media/mipmaps.h"
#include "media/tiff.h"
#include "support/files.h"

namespace earthrise::media {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using testing::TempDir;

struct Raster {
  int width = 0;
  GDALDataType type = GDT_Unknown;
  /// Band after band.
  std::vector<double> values;
};

Raster read_with_gdal(const std::filesystem::path& file) {
  GDALAllRegister();
  const std::unique_ptr<void, void (*)(void*)> dataset(GDALOpen(file.c_str(), GA_ReadOnly),
                                                       [](void* open) { GDALClose(open); });
  if (!dataset) return {};
  const int width = GDALGetRasterXSize(dataset.get());
  const int height = GDALGetRasterYSize(dataset.get());
  const int bands = GDALGetRasterCount(dataset.get());
  Raster raster{width, GDALGetRasterDataType(GDALGetRasterBand(dataset.get(), 1)),
                std::vector<double>(width * height * bands)};
  EXPECT_EQ(GDALDatasetRasterIO(dataset.get(), GF_Read, 0, 0, width, height, raster.values.data(), width,
                                height, GDT_Float64, bands, nullptr, 0, 0, 0),
            CE_None);
  return raster;
}

/// The header of an uncompressed 24-bit TGA, whose rows run from the bottom.
std::string tga_header(int width, int height) {
  std::string header(18, '\0');
  header[2] = 2;
  header[12] = static_cast<char>(width);
  header[13] = static_cast<char>(width >> 8);
  header[14] = static_cast<char>(height);
  header[15] = static_cast<char>(height >> 8);
  header[16] = 24;
  return header;
}

TEST(ImageFile, PngHoldsTheColoursWithoutAlpha) {
  const TempDir folder;
  write_png(folder / "é a.png", {1, 2, {1, 2, 3, 0, 250, 251, 252, 9}});
  EXPECT_THAT(read_with_gdal(folder / "é a.png").values, ElementsAre(1, 250, 2, 251, 3, 252));
  EXPECT_THAT(read_image(folder / "é a.png").value().rgba, ElementsAre(1, 2, 3, 255, 250, 251, 252, 255));
}

TEST(ImageFile, TgaArrivesFromTheTopInRgbOrder) {
  EXPECT_THAT(decode_image(tga_header(1, 2) + "\1\2\3\4\5\6").value().rgba,
              ElementsAre(6, 5, 4, 255, 3, 2, 1, 255));
}

TEST(ImageFile, BadImagesAreRefusedWithTheReason) {
  const TempDir folder;
  write_png(folder / "whole.png", {8, 8, std::vector<uint8_t>(256, 7)});
  const auto cut = folder.write("cut.png", read_file(folder / "whole.png").substr(0, 45));
  EXPECT_THAT(read_image(cut).error(), HasSubstr("cut.png: the image is damaged"));
  EXPECT_THAT(read_image(folder / "absent.png").error(), HasSubstr("absent.png: cannot read it"));
  EXPECT_THAT(decode_image("").error(), HasSubstr("not a PNG"));
  EXPECT_THAT(decode_image(tga_header(20000, 20000)).error(), HasSubstr("20000x20000"));
}

TEST(Tiff, GdalReadsFloatsAndNanExactly) {
  const TempDir folder;
  write_tiff(folder / "range.tif", 3, 2, std::vector<float>{0.125, -2, NAN, 4e8, 5, 6});
  const Raster raster = read_with_gdal(folder / "range.tif");
  EXPECT_EQ(raster.type, GDT_Float32);
  EXPECT_EQ(raster.width, 3);
  EXPECT_THAT(raster.values, ElementsAre(0.125, -2, ::testing::IsNan(), 4e8, 5, 6));
}

TEST(Tiff, GdalReadsLabelsExactly) {
  const TempDir folder;
  write_tiff(folder / "labels.tif", 1, 3, std::vector<uint32_t>{0, 1, 4000000001});
  const Raster raster = read_with_gdal(folder / "labels.tif");
  EXPECT_EQ(raster.type, GDT_UInt32);
  EXPECT_THAT(raster.values, ElementsAre(0, 1, 4000000001));
}

TEST(Mipmaps, BlackAndWhiteAverageToHalfTheLight) {
  // 255 * (1.055 * 0.5^(1 / 2.4) - 0.055) = 187.5
  const Image half = halved({2, 1, {0, 0, 0, 255, 255, 255, 255, 255}});
  EXPECT_NEAR(half.rgba[0], 187.5, 0.5);
}

TEST(Mipmaps, ClearPixelsLendNoColour) {
  EXPECT_THAT(halved({1, 2, {200, 0, 0, 255, 0, 255, 0, 0}}).rgba, ElementsAre(200, 0, 0, 128));
}

TEST(Mipmaps, OddColumnIsNotLost) {
  const Image half = halved({3, 1, {9, 9, 9, 0, 9, 9, 9, 0, 9, 9, 9, 255}});
  EXPECT_EQ(half.width, 1);
  EXPECT_EQ(half.rgba[3], 85);
}

TEST(Mipmaps, DataIsAveragedPlainlyWhateverItsAlpha) {
  EXPECT_THAT(halved_data({3, 1, {0, 30, 255, 0, 0, 60, 255, 0, 255, 90, 255, 255}}).rgba,
              ElementsAre(85, 60, 255, 85));
}

TEST(Mipmaps, EveryFlatColourIsKept) {
  for (int code = 0; code < 256; ++code) {
    EXPECT_THAT(halved({2, 2, std::vector<uint8_t>(16, code)}).rgba, ElementsAre(code, code, code, code));
  }
}

}  // namespace
}  // namespace earthrise::media

// Files that are wrong, damaged or large, and the caches.

#include "core/files.h"
#include "terrain/fixture.h"

namespace earthrise::terrain {
namespace {

namespace fs = std::filesystem;

class BadRaster : public TerrainTest {
 public:
  std::string refusal(const std::vector<Source>& rasters, std::optional<BodyKind> body = {}) {
    return testing::input_error_of([&] { const Ground ground({body, rasters}, {}, log); });
  }
  RasterSpec spec = degrees({10, 45, 10.6, 45.6}, 0.001);
};

TEST_F(BadRaster, MissingFileIsNamedWithThePlaceThatAskedForIt) {
  EXPECT_THAT(
      refusal({{.path = folder / "gone.tif", .named_at = "scene.xml:4"}}),
      AllOf(::testing::StartsWith("scene.xml:4: "), HasSubstr("gone.tif"), HasSubstr("no such file")));
}

TEST_F(BadRaster, OtherFilesAndEmptyFoldersAreRefused) {
  EXPECT_THAT(refusal({{folder.write("a/page.tif", "<html>Not found</html>")}}),
              AllOf(HasSubstr("page.tif"), HasSubstr("cannot open")));
  EXPECT_THAT(refusal({{folder / "a"}}), HasSubstr("page.tif"));
  EXPECT_THAT(refusal({{folder.write("b/notes.txt", "none").parent_path()}}), HasSubstr("holds no raster"));
}

TEST_F(BadRaster, TruncatedGeoTiffIsRefusedWhateverItsLayout) {
  for (const std::string tiled : {"TILED=YES", "TILED=NO"}) {
    for (const std::string compression : {"COMPRESS=NONE", "COMPRESS=DEFLATE"}) {
      spec.options = {tiled, compression};
      const Source source = dem("cut.tif", spec, saddle);
      for (const double kept : {0.9, 0.5, 0.0002}) {
        SCOPED_TRACE(fmt::format("{} {} {}", tiled, compression, kept));
        fs::resize_file(source.path,
                        static_cast<uintmax_t>(static_cast<double>(fs::file_size(source.path)) * kept));
        EXPECT_THAT(refusal({source}),
                    AllOf(HasSubstr("cut.tif"), HasSubstr("truncated"), HasSubstr("again")));
      }
      fs::remove(source.path);
    }
  }
}

TEST_F(BadRaster, TruncatedSrtmTileIsRefused) {
  // Big-endian posts of 257 m.
  const std::string posts(size_t{1201} * 1201 * 2, '\1');
  EXPECT_EQ(load({{folder.write("N45E010.hgt", posts)}}).at({45.5, 10.5}).height, 257);
  EXPECT_THAT(refusal({{folder.write("N45E010.hgt", posts.substr(0, 2000000))}}),
              AllOf(HasSubstr("N45E010.hgt"), HasSubstr("truncated")));
}

TEST_F(BadRaster, UngeoreferencedFileIsRefusedWithTheCure) {
  spec.crs.clear();
  Source source = dem("bare.tif", spec, saddle);
  EXPECT_THAT(refusal({source}),
              AllOf(HasSubstr("bare.tif"), HasSubstr("not georeferenced"), HasSubstr("crs=")));
  source.crs = "EPSG:4326";
  EXPECT_THAT(refusal({source}), AllOf(HasSubstr("not georeferenced"), HasSubstr("bounds=")));
  source.crs = "EPSG:nonsense";
  EXPECT_THAT(refusal({source}), HasSubstr("no coordinate system that GDAL knows"));
}

TEST_F(BadRaster, MetresLabelledAsDegreesAreRefused) {
  EXPECT_THAT(refusal({dem("a.tif", {10, 10, "EPSG:4326", {499000, 4982000, 501000, 4984000}}, flat(1))}),
              AllOf(HasSubstr("no place on the Earth"), HasSubstr("crs=")));
}

TEST_F(BadRaster, ValuesThatAreNoHeightsAreRefused) {
  EXPECT_THAT(refusal({dem("a.tif", spec, flat(250000))}),
              AllOf(HasSubstr("no heights"), HasSubstr("unit=")));
}

TEST_F(BadRaster, MapOfAnotherBodyIsRefused) {
  const Source terrestrial = dem("earth.tif", spec, saddle);
  spec.crs = "IAU_2015:30100";
  const Source lunar = dem("lunar.tif", spec, saddle);
  const auto names_the_moon =
      AllOf(HasSubstr("lunar.tif"), HasSubstr("map of the Moon"), HasSubstr("body=\"moon\""));
  EXPECT_THAT(refusal({lunar}, BodyKind::earth), names_the_moon);
  EXPECT_THAT(refusal({terrestrial, lunar}), names_the_moon);
  EXPECT_THAT(refusal({terrestrial}, BodyKind::moon), HasSubstr("map of the Earth"));
  spec.crs = "IAU_2015:49900";
  EXPECT_THAT(refusal({dem("mars.tif", spec, saddle)}),
              AllOf(HasSubstr("mars.tif"), HasSubstr("neither the Earth nor the Moon")));
}

TEST_F(BadRaster, DamageInTheMiddleIsFilledWithOneWarning) {
  spec.options = {"COMPRESS=DEFLATE", "BLOCKYSIZE=4"};
  const Source source = dem("damaged.tif", spec, saddle);
  std::string bytes = read_file(source.path);
  bytes.replace(bytes.size() * 56 / 100, bytes.size() / 100, bytes.size() / 100, '\xff');
  write_file(source.path, bytes);

  const Ground ground = load({source});
  EXPECT_LT(greatest_miss(ground, {45.01, 10.1}, {45.59, 10.5}, saddle), 1);
  EXPECT_LT(greatest_miss(ground, {45.29, 10.1}, {45.59, 10.5}, saddle), 0.001) << "the rest is as measured";
  EXPECT_THAT(warnings, ElementsAre(AllOf(HasSubstr("damaged.tif"), HasSubstr("cannot be read"))));
}

using RasterMemory = TerrainTest;

TEST_F(RasterMemory, KeepsToItsBudgetAndGivesTheSameHeights) {
  constexpr size_t budget = 1 << 20;
  const Source source = dem("a.tif", degrees({10, 45, 11, 46}, 0.001), saddle);
  const Ground tight = load({source}, {.memory_budget = budget});
  const Ground ample = load({source});
  for (int row = 0; row < 10; ++row) {
    for (int column = 0; column < 10; ++column) {
      const LatLon where{45.05 + 0.1 * row, 10.05 + 0.1 * column};
      ASSERT_EQ(tight.at(where).height, ample.at(where).height);
      ASSERT_LE(tight.layers().bytes_in_memory(), budget);
    }
  }
  EXPECT_GT(ample.layers().bytes_in_memory(), 3 * budget);
}

/// 42 million pixels, made quickly by enlarging a small raster 16 times. The parameter is the width of the
/// pieces in which it is stored: tiles, or strips.
class LargeRaster : public TerrainTest, public ::testing::WithParamInterface<int> {
 public:
  Source large(const Surface& surface, const std::string& in_band = {}) {
    const Source small = dem("small.tif", small_spec, surface);
    return {folder.write("large.vrt", fmt::format(R"(<VRTDataset rasterXSize="8192" rasterYSize="5120">
        <SRS>EPSG:4326</SRS><GeoTransform>10, 0.0001, 0, 45.512, 0, -0.0001</GeoTransform>
        <VRTRasterBand dataType="Float32" blockXSize="{}" blockYSize="32">{}<SimpleSource>
          <SourceFilename>{}</SourceFilename><SourceBand>1</SourceBand>
          <SrcRect xOff="0" yOff="0" xSize="512" ySize="320"/><DstRect xOff="0" yOff="0" xSize="8192" ySize="5120"/>
        </SimpleSource></VRTRasterBand></VRTDataset>)",
                                                  GetParam(), in_band, small.path.string()))};
  }

  struct Result {
    double height;
    bool stand_in;
    int reads;
  };

  /// Opens the raster afresh, and samples it as a distant tile does: as coarsely as the small one.
  Result seen_from_afar(const Source& source, bool hurried) {
    int reads = 0;
    const Ground ground = load({source}, {.cache = cache, .before_read = [&] { ++reads; }});
    Patch patch = patch_at(place);
    patch.spacing = 200;
    Reading reading{.hurried = hurried};
    const double height = ground.layers().heights(patch, Filter::bilinear, reading).front().height;
    return {height, reading.used_stand_in, reads};
  }

  RasterSpec small_spec = degrees({10, 45, 10.8192, 45.512}, 0.0016);
  fs::path cache = folder / "cache";
  static constexpr LatLon place{45.3, 10.25};
  double truth = saddle(place.lon, place.lat);
};

TEST_P(LargeRaster, HurriedReadingGetsAStandInThatIsNeverCached) {
  const Source source = large(saddle);
  const Result rough = seen_from_afar(source, true);
  EXPECT_TRUE(rough.stand_in);
  EXPECT_LE(rough.reads, 1);
  EXPECT_NEAR(rough.height, truth, 50);
  EXPECT_FALSE(fs::exists(cache));
}

TEST_P(LargeRaster, GroundUnderTheEyeIsExactAtOnce) {
  int reads = 0;
  const Ground ground = load({large(flat(1234))}, {.before_read = [&] { ++reads; }});
  Reading reading{.hurried = true};
  EXPECT_EQ(ground.layers().heights(patch_at(place), Filter::bilinear, reading).front().height, 1234);
  EXPECT_FALSE(reading.used_stand_in);
  EXPECT_LE(reads, 4);
}

TEST_P(LargeRaster, ExactReadingIsTheSameWithAColdAWarmAndADamagedCache) {
  const Source source = large(saddle);
  const Result cold = seen_from_afar(source, false);
  EXPECT_NEAR(cold.height, truth, 0.001);
  EXPECT_FALSE(cold.stand_in);

  const Result warm = seen_from_afar(source, true);
  EXPECT_EQ(warm.height, cold.height);
  EXPECT_FALSE(warm.stand_in);
  EXPECT_EQ(warm.reads, 0);

  for (const auto& entry : fs::recursive_directory_iterator(cache)) {
    if (!entry.is_regular_file()) continue;
    std::string bytes = read_file(entry.path());
    std::fill(bytes.begin() + 100, bytes.end(), 'A');
    write_file(entry.path(), bytes);
  }
  EXPECT_EQ(seen_from_afar(source, false).height, cold.height);
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_P(LargeRaster, ChangedFileIsNotServedFromTheCache) {
  EXPECT_EQ(seen_from_afar(large(flat(500)), false).height, 500);
  EXPECT_EQ(seen_from_afar(large(flat(600)), false).height, 600);
}

TEST_P(LargeRaster, CacheThatCannotBeWrittenCostsOneWarning) {
  cache = folder.write("a file", "") / "cache";
  EXPECT_NEAR(seen_from_afar(large(saddle), false).height, truth, 0.001);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("XDG_CACHE_HOME")));
}

TEST_P(LargeRaster, StoredOverviewIsUsed) {
  const Source overview = dem("overview.tif", small_spec, flat(777));
  const Result seen = seen_from_afar(
      large(saddle,
            fmt::format("<Overview><SourceFilename>{}</SourceFilename><SourceBand>1</SourceBand></Overview>",
                        overview.path.string())),
      true);
  EXPECT_EQ(seen.height, 777);
  EXPECT_FALSE(seen.stand_in);
}

INSTANTIATE_TEST_SUITE_P(Stored, LargeRaster, ::testing::Values(256, 8192),
                         [](const auto& each) { return each.param == 256 ? "Tiled" : "Stripped"; });

}  // namespace
}  // namespace earthrise::terrain

// `fetch` and streamed rasters, against a server of the test's own.

#include <gdal_priv.h>

#include <csignal>

#include "client.h"
#include "core/files.h"
#include "products/fetched.h"
#include "support/kernels.h"
#include "support/rasters.h"
#include "web_server.h"

namespace earthrise::testing {
namespace {
namespace fetching {

using ::testing::AllOf;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

constexpr const char* ridge_path = "/pgda.gsfc.nasa.gov/data/LOLA_5mpp/Site01/Site01_final_adj_5mpp_surf.tif";
constexpr const char* ridge_file = "data/earthrise/connecting-ridge/Site01_final_adj_5mpp_surf.tif";

class Fetch : public ::testing::Test {
 protected:
  Fetch() { server_.put(ridge_path, ridge_); }

  std::string level_ground(double height, const RasterSpec& spec = {.width = 200,
                                                                    .height = 200,
                                                                    .crs = "IAU_2015:30135",
                                                                    .bounds = {-5000, -5000, 5000, 5000}}) {
    return read_file(write_dem(folder_ / "made.tif", spec, [=](double, double) { return height; }));
  }
  Outcome run(const Words& words, std::string_view input = {}) {
    return Process(earthrise(words), folder_, environment_, input).wait();
  }
  Outcome succeed(const Words& words, std::string_view input = {}) {
    Outcome outcome = run(words, input);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return outcome;
  }
  std::string refusal(const Words& words, int status = 1) {
    const Outcome outcome = run(words);
    EXPECT_EQ(outcome.status, status) << outcome.err;
    return outcome.err;
  }
  std::string height_at(const std::string& source, const std::string& place) {
    return succeed({"query", "height", source}, "lat,lon\n" + place + "\n").out;
  }
  /// Leaves the first 50,000 bytes.
  void break_off() {
    server_.behave({.most_bytes = 50'000, .stalls = true});
    Process fetch(earthrise({"fetch", "connecting-ridge"}), folder_, environment_);
    ASSERT_TRUE(eventually([&] {
      std::error_code ignored;
      return file_size(
                 folder_ / "data/earthrise/incoming/connecting-ridge/Site01_final_adj_5mpp_surf.tif.part",
                 ignored) == 50'000;
    }));
    EXPECT_THAT(refusal({"fetch", "connecting-ridge"}), HasSubstr("another program is fetching"));
    EXPECT_THAT(fetch.stop(SIGINT).err, HasSubstr("What has arrived is kept"));
    EXPECT_THAT(products::fetched_moon(folder_ / "data/earthrise").elevation, IsEmpty());
    server_.behave({});
    std::ignore = server_.take_bytes_sent();
  }

  TempDir folder_;
  WebServer server_;
  Environment environment_{{"EARTHRISE_MIRROR", server_.address()}};
  std::string ridge_ = level_ground(1234);
};

TEST_F(Fetch, BringsAFileOnceCreditsItAndWritesASceneThatUsesIt) {
  EXPECT_THAT(succeed({"fetch"}).out,
              AllOf(HasSubstr("copernicus-30"), HasSubstr("connecting-ridge  41 MB")));
  EXPECT_THAT(server_.take_paths_asked(), IsEmpty());
  const Outcome outcome = succeed({"fetch", "connecting-ridge"});
  EXPECT_THAT(outcome.err, HasSubstr("100% of 0.2 MB"));
  EXPECT_THAT(outcome.out,
              AllOf(HasSubstr("credit: Lunar polar heights"), HasSubstr("scene: connecting-ridge.xml\n")));
  EXPECT_THAT(height_at("connecting-ridge.xml", "-90,0"), HasSubstr("-90,0,1234.000,"));
  EXPECT_EQ(succeed({"fetch", "connecting-ridge"}).out, outcome.out);
  EXPECT_THAT(server_.take_paths_asked(), ElementsAre(ridge_path));
  EXPECT_THAT(succeed({"fetch"}).out, HasSubstr("connecting-ridge  fetched"));
}

TEST_F(Fetch, ReplacesAUsersSceneOnlyWhenToldTo) {
  const auto mine = folder_.write("connecting-ridge.xml", "mine");
  EXPECT_THAT(succeed({"fetch", "connecting-ridge", "--into", "R&D <\"é\">"}).out,
              HasSubstr("connecting-ridge-2.xml"));
  EXPECT_THAT(height_at("connecting-ridge-2.xml", "-90,0"), HasSubstr(",1234.000,"));
  EXPECT_THAT(refusal({"fetch", "connecting-ridge", "-o", mine}), HasSubstr("--overwrite"));
  EXPECT_EQ(read_file(mine), "mine");
  succeed({"fetch", "connecting-ridge", "-o", mine, "--overwrite"});
  EXPECT_THAT(read_file(mine), HasSubstr("<elevation"));
}

TEST_F(Fetch, GoesOnWhereItWasStoppedAndAfterEachBrokenConnection) {
  break_off();
  // A page in between must not cost what has arrived.
  server_.put(ridge_path, "<html>Down for maintenance</html>");
  EXPECT_THAT(refusal({"fetch", "connecting-ridge"}), HasSubstr("a web page"));
  server_.put(ridge_path, ridge_);
  std::ignore = server_.take_bytes_sent();
  server_.behave({.most_bytes = 30'000});
  succeed({"fetch", "connecting-ridge"});
  EXPECT_EQ(server_.take_bytes_sent(), ridge_.size() - 50'000);
  EXPECT_TRUE(read_file(folder_ / ridge_file) == ridge_);
}

TEST_F(Fetch, StartsAgainIfTheFileHasChangedOrTheServerSendsNoParts) {
  break_off();
  const std::string newer = level_ground(99);
  server_.put(ridge_path, newer);
  succeed({"fetch", "connecting-ridge"});
  EXPECT_TRUE(read_file(folder_ / ridge_file) == newer);

  remove(folder_ / ridge_file);
  break_off();
  server_.behave({.sends_parts = false, .most_bytes = 60'000});
  EXPECT_THAT(refusal({"fetch", "connecting-ridge"}), HasSubstr("the download failed"));
  server_.behave({.sends_parts = false});
  succeed({"fetch", "connecting-ridge"});
  EXPECT_TRUE(read_file(folder_ / ridge_file) == newer);
}

TEST_F(Fetch, KeepsNothingThatIsNotTheData) {
  EXPECT_THAT(refusal({"fetch", "malapert"}), HasSubstr("the server has no such file"));
  server_.behave({.sends_a_page = true});
  EXPECT_THAT(refusal({"fetch", "malapert"}), HasSubstr("the server sent a web page"));
  for (const auto& [bytes, message] : std::vector<std::pair<std::string, std::string>>{
           {"", "an empty file"},
           {"Try again later.", "does not start as a TIFF"},
           {ridge_.substr(0, ridge_.size() / 2), "truncated or damaged"},
           {level_ground(5, {.width = 9, .height = 9, .bounds = {0, 0, 1, 1}}), "a map of the Earth"}}) {
    server_.put(ridge_path, bytes);
    EXPECT_THAT(refusal({"fetch", "connecting-ridge"}), HasSubstr(message));
  }
  server_.behave({.answers = 0});
  EXPECT_THAT(refusal({"fetch", "connecting-ridge", "--timeout", "1"}), HasSubstr("the download failed"));
  EXPECT_THAT(products::fetched_moon(folder_ / "data/earthrise").elevation, IsEmpty());
  EXPECT_FALSE(exists(folder_ / "connecting-ridge.xml"));
}

TEST_F(Fetch, AnAreaTakesTheTilesThatItTouchesAndPassesOverTheSea) {
  const auto path_of = [](const char* corner) {
    return fmt::format(
        "/copernicus-dem-30m.s3.amazonaws.com/Copernicus_DSM_COG_10_{0}_00_DEM/"
        "Copernicus_DSM_COG_10_{0}_00_DEM.tif",
        corner);
  };
  server_.put(path_of("S01_00_W180"),
              level_ground(77, {.width = 36, .height = 36, .bounds = {-180, -1, -179, 0}}));
  const Outcome outcome = succeed({"fetch", "--area", "-0.5,179.5,1,-179.5"});
  EXPECT_THAT(server_.take_paths_asked(), ElementsAre(path_of("S01_00_E179"), path_of("S01_00_W180"),
                                                      path_of("N00_00_E179"), path_of("N00_00_W180")));
  EXPECT_THAT(outcome.err, HasSubstr("lacks 3 of these 4 tiles"));
  EXPECT_THAT(outcome.out, HasSubstr("© DLR"));
  EXPECT_THAT(height_at("copernicus-30.xml", "-0.5,-179.5"), HasSubstr(",77.000,"));
  EXPECT_THAT(refusal({"fetch", "--area", "30,-40,30,-40"}), HasSubstr("no tile in this area"));
}

TEST_F(Fetch, RefusesBadWordsBeforeItAsksForAnything) {
  EXPECT_THAT(refusal({"fetch", "lola-sooth"}), HasSubstr("Did you mean \"lola-south\"?"));
  EXPECT_THAT(refusal({"fetch", "copernicus-30"}), HasSubstr("--area"));
  EXPECT_THAT(refusal({"fetch", "--mirror", "here"}), HasSubstr("is no address"));
  EXPECT_THAT(refusal({"fetch", "copernicus-30", "moon"}), HasSubstr("one body"));
  EXPECT_THAT(refusal({"fetch", "moon", "--area", "1,1,2,2"}), HasSubstr("comes whole"));
  EXPECT_THAT(refusal({"fetch", "--area", "46,9,47,8"}), HasSubstr("359 tiles"));
  EXPECT_THAT(refusal({"fetch", "--area", "47,8,46,9"}, 2), HasSubstr("is no area"));
  EXPECT_THAT(refusal({"fetch", "moon", "--into", "made.tif"}), HasSubstr("cannot write there"));
  EXPECT_THAT(server_.take_paths_asked(), IsEmpty());
}

TEST_F(Fetch, ColourIsPlacedOnTheMoonAndKernelsComeInOrder) {
  const auto picture = write_imagery(folder_ / "colour.tif", {.width = 64, .height = 32, .crs = ""},
                                     [](double, double) { return std::array<uint8_t, 3>{9, 9, 9}; });
  server_.put("/svs.gsfc.nasa.gov/vis/a000000/a004700/a004720/lroc_color_poles_2k.tif", read_file(picture));
  const std::string naif = "/naif.jpl.nasa.gov/pub/naif/generic_kernels/";
  for (const char* text : {"lsk/naif0012.tls", "fk/satellites/moon_080317.tf"})
    server_.put(naif + text, "KPL/FK\n\\begindata\nA = 1\n\\begintext\n");
  server_.put(naif + "spk/planets/de440s.bsp", spk_of({{301, 3, 0, 1}}).substr(0, 1500));
  server_.put(naif + "pck/moon_pa_de421_1900-2050.bpc", pck_of({{31006, 0, 0, 1}}));
  EXPECT_THAT(refusal({"fetch", "moon-color", "kernels"}),
              HasSubstr("de440s.bsp: what arrived is not the data"));
  EXPECT_THAT(products::fetched_moon(folder_ / "data/earthrise").kernels, IsEmpty());
  server_.put(naif + "spk/planets/de440s.bsp", spk_of({{301, 3, 0, 1}}));
  succeed({"fetch", "moon-color", "kernels"});

  const products::FetchedMoon found = products::fetched_moon(folder_ / "data/earthrise");
  ASSERT_EQ(found.kernels.size(), built_with_cspice() ? 4 : 0);
  ASSERT_EQ(found.colour.size(), 1);
  EXPECT_THAT(succeed({"info", found.colour[0]}).out, HasSubstr("Moon"));
  const GDALDatasetUniquePtr colour(GDALDataset::Open(found.colour[0].c_str()));
  std::array<double, 6> transform{};
  colour->GetGeoTransform(transform.data());
  EXPECT_THAT(transform, ElementsAre(-180, 5.625, 0, 90, 0, -5.625));
}

TEST_F(Fetch, LolasOwnLabelAndImageGiveTheirHeights) {
  SKIP_WITHOUT_SHARED_DATA();
  const std::string name =
      "/pds-geosciences.wustl.edu/lro/lro-l-lola-3-rdr-v1/lrolol_1xxx/data/lola_gdr/cylindrical/img/ldem_4";
  const std::string image = read_file(shared_data("terrain/moon/LDEM_4.IMG"));
  server_.put(name + ".lbl", read_file(shared_data("terrain/moon/LDEM_4.LBL")));
  server_.put(name + ".img", image.substr(0, image.size() - 5000));
  EXPECT_THAT(refusal({"fetch", "lola-global-4"}), HasSubstr("truncated"));
  server_.put(name + ".img", image);
  succeed({"fetch", "lola-global-4"});
  // Row 100 and column 40, in half metres.
  const auto* post = &image[size_t{2} * (100 * 1440 + 40)];
  const auto value = static_cast<int16_t>(static_cast<uint8_t>(post[0]) | static_cast<uint8_t>(post[1]) << 8);
  const std::string answer = height_at("lola-global-4.xml", "64.875,10.125");
  EXPECT_NEAR(std::stod(answer.substr(answer.find("10.125,") + 7)), value / 2.0, 0.5);
}

class Streaming : public Fetch {
 protected:
  Streaming() {
    const auto plain =
        write_dem(folder_ / "plain.tif", {.width = 2048, .height = 2048, .bounds = {8, 46, 9, 47}},
                  [](double lon, double lat) { return 500 + 1000 * (lat - 46) + 100 * (lon - 8); });
    const GDALDatasetUniquePtr source(GDALDataset::Open(plain.c_str()));
    const std::array<const char*, 4> options{"BLOCKSIZE=128", "COMPRESS=NONE", "RESAMPLING=AVERAGE", nullptr};
    GDALClose(GetGDALDriverManager()->GetDriverByName("COG")->CreateCopy(
        (folder_ / "cog.tif").c_str(), source.get(), FALSE, const_cast<char**>(options.data()), nullptr,
        nullptr));
    server_.put("/cog.tif", read_file(folder_ / "cog.tif"));
    environment_["GDAL_HTTP_LOW_SPEED_TIME"] = "1";
  }

  std::string address_ = server_.address() + "/cog.tif";
};

TEST_F(Streaming, ReadsOnlyThePartsThatItNeedsFromASceneOrTheCommandLine) {
  environment_.erase("GDAL_HTTP_LOW_SPEED_TIME");
  EXPECT_THAT(height_at(address_, "46.25,8.5"), HasSubstr(",800.000,"));
  const size_t bytes = server_.take_bytes_sent();
  std::cout << "a height took " << bytes << " of " << file_size(folder_ / "cog.tif") << " bytes\n";
  EXPECT_LT(bytes, file_size(folder_ / "cog.tif") / 2);
  folder_.write("site/scene.xml", "<scene><terrain><elevation src='" + address_ + "'/></terrain></scene>");
  succeed({"render", "site/scene.xml", "-o", "a.png", "--size", "9x9", "--quality", "basic", "--camera",
           "46.25,8.5,1800,0,-90,0", "--range", "range.tif"});
  float range = 0;
  const GDALDatasetUniquePtr ranges(GDALDataset::Open((folder_ / "range.tif").c_str()));
  ASSERT_EQ(ranges->GetRasterBand(1)->RasterIO(GF_Read, 4, 4, 1, 1, &range, 1, 1, GDT_Float32, 0, 0),
            CE_None);
  EXPECT_NEAR(range, 1000, 1);
  EXPECT_THAT(server_.take_paths_asked(), Each("/cog.tif"));
}

TEST_F(Streaming, AWrongAddressOrASilentServerIsAnError) {
  EXPECT_THAT(refusal({"info", address_ + "f"}), AllOf(HasSubstr("cannot be streamed"), HasSubstr("404")));
  server_.behave({.sends_a_page = true});
  EXPECT_THAT(refusal({"info", address_ + "f"}), HasSubstr("cannot be streamed"));
  server_.behave({.answers = 0});
  EXPECT_THAT(refusal({"info", address_}), HasSubstr("cannot be streamed"));
}

TEST_F(Streaming, AServerThatFallsSilentIsNotAskedForEachBlock) {
  environment_.erase("GDAL_HTTP_LOW_SPEED_TIME");
  std::ignore = height_at(address_, "46.25,8.5");
  const size_t requests = server_.take_paths_asked().size();
  server_.behave({.answers = requests});
  environment_["GDAL_HTTP_LOW_SPEED_TIME"] = "1";
  std::string places = "46.25,8.5";
  for (int n = 0; n < 64; ++n) places += fmt::format("\n{},{}", 46.06 + (n >> 3) / 8.0, 8.06 + n % 8 / 8.0);
  EXPECT_THAT(succeed({"query", "height", address_}, "lat,lon\n" + places + "\n").err,
              HasSubstr("Check its server"));
  EXPECT_LE(server_.take_paths_asked().size(), requests + 6);
}

TEST_F(Fetch, AClientCannotMakeTheViewerStream) {
  Process viewer(
      earthrise({"run", "--listen", "native://127.0.0.1:0", "--headless", "--rate", "0", "--assets", "."}),
      folder_);
  const Client client(viewer.wait_until_ready());
  for (const char* prefix : {"", "/vsicurl/"}) {
    EXPECT_THAT(client.command("terrain", {{"elevation.src", prefix + server_.address() + ridge_path}}),
                HasSubstr("asset folders"));
  }
  EXPECT_THAT(server_.take_paths_asked(), IsEmpty());
}

}  // namespace fetching
}  // namespace
}  // namespace earthrise::testing

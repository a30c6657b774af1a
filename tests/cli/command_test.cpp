// The program, as users run it.

#include <gdal_priv.h>

#include <csignal>

#include "core/files.h"
#include "media/image_file.h"
#include "net/udp.h"
#include "process.h"
#include "support/rasters.h"

namespace earthrise::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::StartsWith;

class Program : public ::testing::Test {
 protected:
  Program() {
    std::filesystem::create_directory(folder_ / "Höhen daten");
    write_dem(folder_ / slope_, {.width = 200, .height = 200, .bounds = {8, 46, 8.2, 46.2}},
              [](double, double lat) { return 500 + 10000 * (lat - 46); });
  }

  Outcome run(const Words& words, std::string_view input = {}, const Environment& environment = {}) {
    return Process(earthrise(words), folder_, environment, input).wait();
  }
  void succeed(const Words& words) {
    const Outcome outcome = run(words);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
  }
  /// The message of a run that must fail for its input.
  std::string refusal(const Words& words, const Environment& environment = {}) {
    const Outcome outcome = run(words, {}, environment);
    EXPECT_EQ(outcome.status, 1) << outcome.err;
    EXPECT_EQ(outcome.out, "");
    return outcome.err;
  }
  double band_value(const std::string& file, int x, int y) {
    GDALAllRegister();
    const GDALDatasetUniquePtr dataset(GDALDataset::Open((folder_ / file).c_str()));
    double value = -1;
    EXPECT_EQ(dataset->GetRasterBand(1)->RasterIO(GF_Read, x, y, 1, 1, &value, 1, 1, GDT_Float64, 0, 0),
              CE_None);
    return value;
  }

  TempDir folder_;
  std::string slope_ = "Höhen daten/slope.tif";
};

TEST_F(Program, QueryEchoesEachRowWithItsAnswer) {
  const Outcome outcome = run({"query", "height", slope_}, "name,lat,lon\nhut,46.1,8.1\nfar,0,0\n");
  // A metre of latitude is 1/111,153 degree here. EGM96 lies 17.162 m above the ellipsoid at 0 N 0 E.
  EXPECT_THAT(
      outcome.out,
      AllOf(StartsWith(
                "name,lat,lon,height,height_ellipsoid,water_height,slope,source\nhut,46.1,8.1,1500.000,"),
            HasSubstr(",,5.141," + slope_ + "\nfar,0,0,0.000,17.162,,0.000,\n")));
  EXPECT_EQ(outcome.status, 0) << outcome.err;
}

TEST_F(Program, QueryAnswersASpreadsheetInItsOwnDialectAndNeedsNoVulkan) {
  const Outcome outcome = run({"query", "height", "Höhen daten"}, "\xEF\xBB\xBFLat;LON\r\n46,1;8,1\r\n",
                              {{"VK_DRIVER_FILES", "/none"}});
  EXPECT_THAT(outcome.out, HasSubstr("\n46,1;8,1;1500,000;")) << outcome.err;
}

TEST_F(Program, RenderWritesRangesLabelsAndAReportThatAgree) {
  folder_.write("scene.xml", R"(<scene><terrain><elevation src="Höhen daten/*.tif"/></terrain><scenery>
    <aircraft name="own" main="true" pos="46.1,8.1,1700" rot="0,-90,0"/>
    <entity name="below" pos="46.1,8.1,1600" rot="90,0,0"/></scenery></scene>)");
  succeed({"render", "scene.xml", "-o", "a.png", "--size", "101x101", "--quality", "basic", "--validate",
           "--range", "range.tif", "--labels", "labels.tif", "--report", "report.json"});
  const nlohmann::json below = read_json(folder_ / "report.json")["entities"][1];
  EXPECT_EQ(below["name"], "below");
  EXPECT_NEAR(below["height"], 1600, 1e-6);
  EXPECT_NEAR(below["heading"], 90, 1e-6);
  EXPECT_EQ(band_value("labels.tif", 50, 50), below["label"]);
  EXPECT_NEAR(band_value("range.tif", 50, 50), 98, 1);
  EXPECT_EQ(band_value("labels.tif", 100, 50), 1);
  EXPECT_NEAR(band_value("range.tif", 100, 50),
              200 * std::hypot(1, 100.0 / 101 * std::tan(std::numbers::pi / 6)), 0.2);

  succeed({"render", slope_, "-o", "up.png", "--size", "9x9", "--camera", "-46,-8,10,0,60,0", "--range",
           "range.tif", "--labels", "labels.tif"});
  EXPECT_TRUE(std::isnan(band_value("range.tif", 4, 4)));
  EXPECT_EQ(band_value("labels.tif", 4, 4), 0);
}

TEST_F(Program, RenderGivesTheSameBytesWithAColdAWarmOrADamagedCache) {
  // Large enough for its reduced copies to be cached.
  write_dem(
      folder_ / "large.tif",
      {.width = 6500, .height = 6500, .bounds = {8, 46, 9, 47}, .type = "Int16", .options = {"TILED=YES"}},
      [](double lon, double lat) { return 1500 + 700 * std::sin(50 * lon) * std::sin(40 * lat); });
  const auto picture = [&] {
    succeed({"render", "large.tif", "-o", "a.png", "--range", "a.tif", "--size", "240x135", "--quality",
             "medium", "--validate"});
    return read_file(folder_ / "a.png") + read_file(folder_ / "a.tif");
  };
  const std::string cold = picture();
  EXPECT_TRUE(picture() == cold);
  int cached = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder_ / "cache/earthrise")) {
    if (entry.is_regular_file() && ++cached % 2 == 0)
      write_file(entry.path(), std::string(entry.file_size(), 'x'));
  }
  EXPECT_GT(cached, 4);
  EXPECT_TRUE(picture() == cold);
}

TEST_F(Program, SendFliesARunAndASignalEndsItWithItsOutputsWritten) {
  folder_.write(
      "track.csv",
      "time,lat,lon,height,heading,pitch,roll\n0,46.1,8.1,2000,0,0,0\n0.1,46.11,8.12,2100,45,-5,10\n");
  for (const int signal : {SIGINT, SIGTERM}) {
    const std::string name = std::to_string(signal);
    Process viewer(earthrise({"run", slope_, "--listen", "vsap://127.0.0.1:0", "--headless", "--validate",
                              "--size", "160x90", "--report", name + ".json", "--screenshot", name + ".png"}),
                   folder_);
    succeed({"send", "track.csv", "--to", viewer.wait_until_ready()});
    const Outcome outcome = viewer.stop(signal);
    ASSERT_EQ(outcome.status, 0) << outcome.err;

    const nlohmann::json report = read_json(folder_ / (name + ".json"));
    EXPECT_EQ(report["datagrams"]["received"], 2);
    EXPECT_EQ(report["datagrams"]["rejected"], 0);
    EXPECT_GT(report["latency_ms"]["median"], 0);
    EXPECT_GT(report["frames"], 1);
    const std::map<std::string, double> pose{{"lat", 46.11},  {"lon", 8.12}, {"height", 2100},
                                             {"heading", 45}, {"pitch", -5}, {"roll", 10}};
    for (const auto& [key, value] : pose) {
      EXPECT_NEAR(report["entities"][0][key], value, 1e-4) << key;
      EXPECT_NEAR(report["camera"][key], value, 1e-4) << key;
    }
    EXPECT_EQ(media::read_image(folder_ / (name + ".png")).value().width, 160);
  }
}

TEST_F(Program, TheDemoWithNoDisplayFliesOverUdpAndSaysWhereItsPictureIs) {
  const Outcome outcome =
      run({"demo", "--size", "320x180", "--duration", "1", "--report", "report.json", "--validate"});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.err, HasSubstr((folder_ / "earthrise-demo.png").string()));
  const nlohmann::json report = read_json(folder_ / "report.json");
  EXPECT_GT(report["datagrams"]["received"], 0);
  EXPECT_EQ(report["datagrams"]["rejected"], 0);
  const media::Image picture = media::read_image(folder_ / "earthrise-demo.png").value();
  int blue = 0;
  int white = 0;
  for (int n = 0; n < 320 * 30; ++n) {
    const uint8_t* sky = &picture.rgba[4 * n];
    blue += sky[2] > sky[0] + 40 ? 1 : 0;
    white += sky[0] > 200 ? 1 : 0;
  }
  EXPECT_GT(blue, 300);
  EXPECT_GT(white, 300);
  const uint8_t* forest = &picture.rgba[4 * (175 * 320 + 160)];
  EXPECT_GT(forest[1], forest[0]);
  EXPECT_LT(forest[2], 100);
}

TEST_F(Program, RenderWritesRadianceAndSunlightAndTakesAnExposure) {
  const auto render = [&](const std::string& output, const std::string& option, const std::string& value) {
    succeed({"render", slope_, "--camera", "46.1,8.1,2500,0,-90,0", "--time", "2026-06-21T11:30:00Z",
             "--size", "16x16", "--quality", "basic", "-o", output, option, value});
  };
  render("light.exr", "--sunlight", "sun.tif");
  // OpenEXR's magic number.
  EXPECT_THAT(read_file(folder_ / "light.exr"), StartsWith("v/1\x01"));
  EXPECT_EQ(band_value("sun.tif", 8, 8), 1);
  render("bright.png", "--exposure", "12");
  render("dark.png", "--exposure", "18");
  const auto green = [&](const char* name) { return media::read_image(folder_ / name).value().rgba[1]; };
  EXPECT_GT(green("bright.png"), green("dark.png") + 100);
}

TEST_F(Program, InfoDescribesARasterAModelAndAScene) {
  const auto info = [&](const std::string& file) {
    return nlohmann::json::parse(run({"info", file, "--json"}).out);
  };
  const nlohmann::json raster = info(slope_);
  EXPECT_EQ(raster["kind"], "elevation");
  EXPECT_EQ(raster["heights_m"], nlohmann::json({505, 2495}));
  EXPECT_EQ(raster["centre"], nlohmann::json({46.1, 8.1}));
  EXPECT_NEAR(raster["resolution_m"], 111.2, 0.3);

  folder_.write("wedge.obj", "v 0 0 0\nv 2 0 0\nv 0 2 0\nv 0 0 2\nf 1 2 3\nf 1 3 4\n");
  EXPECT_EQ(info("wedge.obj")["triangles"], 2);
  EXPECT_EQ(info("wedge.obj")["size"], nlohmann::json({2, 2, 2}));

  folder_.write("scene.xml", "<scene><scenery><entity name='lost' model='wedge.obj'/></scenery></scene>");
  EXPECT_EQ(info("scene.xml")["entities"][0]["name"], "lost");
  EXPECT_THAT(info("scene.xml")["warnings"][0].get<std::string>(), HasSubstr("lost"));
  EXPECT_THAT(run({"info", slope_}).out, HasSubstr("crs: WGS 84\n"));
}

TEST_F(Program, BadRastersAndScenesAreRefusedWithTheirCauseAndCure) {
  const auto rendering = [&](const std::string& source) {
    return refusal({"render", source, "-o", "a.png"});
  };
  EXPECT_THAT(rendering("gone.tif"), AllOf(StartsWith("earthrise: gone.tif: "), HasSubstr("path")));

  folder_.write("short.tif", read_file(folder_ / slope_).substr(0, 60000));
  EXPECT_THAT(rendering("short.tif"),
              AllOf(HasSubstr("short.tif"), HasSubstr("truncated"), HasSubstr("again")));

  write_dem(folder_ / "nowhere.tif", {.width = 8, .height = 8, .crs = ""}, [](double, double) { return 1; });
  EXPECT_THAT(rendering("nowhere.tif"), AllOf(HasSubstr("not georeferenced"), HasSubstr("bounds=")));

  write_dem(folder_ / "moon.tif", {.width = 8, .height = 8, .crs = "IAU_2015:30100", .bounds = {0, 0, 1, 1}},
            [](double, double) { return 1; });
  folder_.write("earth.xml", "<scene><terrain body='earth'>\n<elevation src='moon.tif'/></terrain></scene>");
  EXPECT_THAT(rendering("earth.xml"),
              AllOf(HasSubstr("earth.xml:2: moon.tif"), HasSubstr("Moon"), HasSubstr("body=\"moon\"")));

  folder_.write("broken.xml", "<scene>\n<terrain>\n</scene>");
  EXPECT_THAT(rendering("broken.xml"), HasSubstr("broken.xml:3"));

  folder_.write("a.xml", "<scene><import file='b.xml'/></scene>");
  folder_.write("b.xml", "<scene><import file='a.xml'/></scene>");
  EXPECT_THAT(rendering("a.xml"), AllOf(HasSubstr("b.xml:1"), HasSubstr("a.xml")));
  EXPECT_FALSE(std::filesystem::exists(folder_ / "a.png"));
}

TEST_F(Program, AnOutputNeverReplacesAnInputOrAnotherOutput) {
  const std::string before = read_file(folder_ / slope_);
  EXPECT_THAT(refusal({"render", "Höhen daten", "-o", "a.png", "--range", "./" + slope_}),
              HasSubstr("would be lost"));
  EXPECT_THAT(refusal({"render", slope_, "-o", "a.png", "--range", "b.tif", "--labels", "b.tif"}),
              HasSubstr("b.tif"));
  EXPECT_TRUE(read_file(folder_ / slope_) == before);
}

TEST_F(Program, AnEyeUnderTheGroundIsPointedOut) {
  for (const Words& command :
       {Words{"render", "-o", "a.png"}, Words{"run", "--headless", "--duration", "0"}}) {
    Words words = command;
    words.insert(words.end(), {slope_, "--size", "16x16", "--camera", "46.1,8.1,1400,0,0,0"});
    EXPECT_THAT(run(words).err, HasSubstr("100.00 m under the ground"));
  }
}

TEST_F(Program, WhatTheMachineLacksIsRefusedWithItsCauseAndCure) {
  const net::UdpSocket taken = net::UdpSocket::listen({.port = 0});
  EXPECT_THAT(refusal({"run", slope_, "--headless", "--listen", "vsap://" + net::to_string(taken.address())}),
              AllOf(HasSubstr(std::to_string(taken.address().port)), HasSubstr("in use")));
  EXPECT_THAT(refusal({"render", slope_, "-o", "a.png"},
                      {{"VK_DRIVER_FILES", "/none"}, {"VK_ICD_FILENAMES", "/none"}}),
              AllOf(HasSubstr("no usable Vulkan driver"), HasSubstr("mesa-vulkan-drivers")));
  EXPECT_THAT(refusal({"render", slope_, "-o", "a.png", "--device", "abacus"}),
              HasSubstr("no usable device is named"));
  EXPECT_THAT(refusal({"run", slope_}), AllOf(HasSubstr("no display"), HasSubstr("--headless")));
  EXPECT_THAT(refusal({"render", slope_, "-o", "no/folder.png"}), HasSubstr("no/folder.png: cannot write"));
}

TEST_F(Program, BadUsageHasStatusTwo) {
  for (const Words& words : std::vector<Words>{{},
                                               {"fly"},
                                               {"render", slope_},
                                               {"query"},
                                               {"run", slope_, "--size", "huge"},
                                               {"run", slope_, "--camera", "1,2,3"},
                                               {"run", slope_, "--duration", "nan"},
                                               {"run", slope_, "--quality", "ultra"}}) {
    const Outcome outcome = run(words);
    EXPECT_EQ(outcome.status, 2) << outcome.err;
    EXPECT_NE(outcome.err, "");
  }
  EXPECT_THAT(run({"--version"}).out, StartsWith("earthrise "));
}

}  // namespace
}  // namespace earthrise::testing

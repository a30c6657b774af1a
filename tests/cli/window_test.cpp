// A real window, under Xvfb and a window manager, worked with a real mouse and keys.

#include "client.h"
#include "core/text.h"
#include "media/image_file.h"
#include "process.h"

namespace earthrise::testing {
namespace {

class Desk : public ::testing::Test {
 protected:
  void SetUp() override {
    ASSERT_TRUE(eventually([&] { return server_.out().ends_with('\n'); })) << server_.err();
    display_ = {{"DISPLAY", ":" + std::string(trim(server_.out()))}, {"HOME", folder_.path()}};
    manager_.emplace(Words{"openbox", "--sm-disable"}, folder_, display_);
    ASSERT_TRUE(eventually(
        [&] { return Process({"xdotool", "get_num_desktops"}, folder_, display_).wait().status == 0; }));
  }

  std::string xdotool(Words words) {
    words.insert(words.begin(), "xdotool");
    const Outcome outcome = Process(words, folder_, display_).wait();
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return std::string(trim(outcome.out));
  }

  /// Presses F12. When the file is there, every earlier key has been drawn.
  media::Image screenshot() {
    const std::filesystem::path file = folder_ / fmt::format("earthrise-{:03}.png", ++screenshots_);
    xdotool({"key", "F12"});
    EXPECT_TRUE(eventually([&] { return std::filesystem::exists(file); }));
    return media::read_image(file).value();
  }
  [[nodiscard]] bool comes_to_width(int width) {
    return eventually([&] { return screenshot().width == width; });
  }

  /// The red, green and blue that the X server shows at a point of a window.
  std::array<int, 3> on_screen(const std::string& window, int x, int y) {
    const std::string dump =
        Process({"xwd", "-silent", "-nobdrs", "-id", window}, folder_, display_).wait().out;
    const auto word = [&](size_t index) {
      uint32_t value = 0;
      for (size_t i = 0; i < 4; ++i) value = value << 8 | static_cast<uint8_t>(dump.at(4 * index + i));
      return size_t{value};
    };
    // The header gives its own size, the bytes in a row, and the number of 12-byte colours that follow it.
    const size_t pixel = word(0) + 12 * word(19) + y * word(12) + x * word(11) / 8;
    const auto byte = [&](size_t i) { return static_cast<int>(static_cast<uint8_t>(dump.at(pixel + i))); };
    return {byte(2), byte(1), byte(0)};
  }

  TempDir folder_;
  Process server_{{"Xvfb", "-displayfd", "1", "-screen", "0", "1000x700x24", "-nolisten", "tcp", "-noreset"},
                  folder_};
  Environment display_;
  std::optional<Process> manager_;
  int screenshots_ = 0;
};

TEST_F(Desk, TheWindowShowsThePictureAndObeysKeysMouseAndResizing) {
  folder_.write(
      "scene.xml",
      "<scene><scenery><aircraft name='own' main='true' pos='45,5,3000' rot='90,0,0'/></scenery></scene>");
  Process viewer(earthrise({"run", "scene.xml", "--size", "640x400", "--quality", "basic", "--validate",
                            "--rate", "20", "--report", "report.json"}),
                 folder_, display_);
  viewer.wait_until_ready();
  const std::string window = xdotool({"search", "--sync", "--onlyvisible", "--name", "^Earthrise$"});
  xdotool({"windowactivate", "--sync", window});

  // The screen shows the picture, under a dark panel that F1 hides.
  const media::Image cockpit = screenshot();
  ASSERT_EQ(cockpit.width, 640);
  const auto in_picture = [&](int x, int y) {
    const uint8_t* pixel = &cockpit.rgba[4 * (y * 640 + x)];
    return std::array<int, 3>{pixel[0], pixel[1], pixel[2]};
  };
  EXPECT_EQ(on_screen(window, 600, 70), in_picture(600, 70));
  EXPECT_TRUE(eventually([&] { return on_screen(window, 400, 70)[2] < in_picture(400, 70)[2] / 2; }));
  xdotool({"key", "F1"});
  EXPECT_TRUE(eventually([&] { return on_screen(window, 400, 70) == in_picture(400, 70); }));

  xdotool({"windowsize", "--sync", window, "500", "300"});
  EXPECT_TRUE(comes_to_width(500));
  xdotool({"key", "F11"});
  EXPECT_TRUE(comes_to_width(1000));
  xdotool({"key", "F11"});
  EXPECT_TRUE(comes_to_width(500));

  // The free camera starts in the cockpit. It flies ahead, which is east, and a drag then turns it.
  xdotool({"key", "4", "keydown", "w"});
  screenshot();
  screenshot();
  xdotool({"keyup", "w", "mousemove", "--window", window, "200", "150", "mousedown", "1",
           "mousemove_relative", "100", "0", "mouseup", "1"});
  screenshot();
  xdotool({"key", "Escape"});
  const Outcome outcome = viewer.wait();
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const nlohmann::json camera = read_json(folder_ / "report.json")["camera"];
  EXPECT_GT(camera["lon"], 5.0001);
  EXPECT_NEAR(camera["lat"], 45, 0.01);
  EXPECT_GT(std::abs(camera["heading"].get<double>() - 90), 5);
}

TEST_F(Desk, ATimeTypedIntoThePanelSetsTheWorldsAndLeavesTheCameraAlone) {
  folder_.write("scene.xml", "<scene><scenery><aircraft main='true' pos='45,5,3000'/></scenery></scene>");
  Process viewer(earthrise({"run", "scene.xml", "--size", "480x300", "--quality", "basic", "--rate", "20",
                            "--report", "report.json"}),
                 folder_, display_);
  viewer.wait_until_ready();
  const std::string window = xdotool({"search", "--sync", "--onlyvisible", "--name", "^Earthrise$"});
  xdotool({"windowactivate", "--sync", window, "mousemove", "--window", window, "150", "132"});
  // Each screenshot takes at least a frame.
  const auto pass_frames = [&] {
    for (int frame = 0; frame < 4; ++frame) screenshot();
  };
  pass_frames();
  xdotool({"click", "1"});
  pass_frames();
  // Outside the field, 2 and 3 would choose cameras.
  xdotool({"type", "2027-02-03 12:33"});
  xdotool({"key", "Return"});
  pass_frames();
  xdotool({"key", "Escape"});
  ASSERT_EQ(viewer.wait().status, 0);
  const nlohmann::json report = read_json(folder_ / "report.json");
  EXPECT_EQ(report["utc"], "2027-02-03T12:33:00Z");
  EXPECT_NEAR(report["camera"]["height"], 3000, 0.01);
}

TEST_F(Desk, TheTimelinesKeysSeekInAReplay) {
  folder_.write("track.csv",
                "time,lat,lon,height,heading,pitch,roll\n0,45,5,3000,0,0,0\n100,45,5,4000,0,0,0\n");
  Process viewer(earthrise({"run", "track.csv", "--size", "480x300", "--quality", "basic", "--rate", "20",
                            "--speed", "0", "--report", "report.json"}),
                 folder_, display_);
  viewer.wait_until_ready();
  xdotool({"search", "--sync", "--onlyvisible", "--name", "^Earthrise$", "windowactivate", "--sync"});
  xdotool({"key", "End", "j", "j"});
  screenshot();
  screenshot();
  xdotool({"key", "Escape"});
  ASSERT_EQ(viewer.wait().status, 0);
  const nlohmann::json report = read_json(folder_ / "report.json");
  EXPECT_EQ(report["time_s"], 90);
  EXPECT_NEAR(report["camera"]["height"], 3900, 0.01);
}

TEST_F(Desk, KeysPutTheEyeOnFootAndSwitchItsHeadlamp) {
  folder_.write("scene.xml", "<scene><terrain body='moon'/><exposure ev='3'/></scene>");
  Process viewer(
      earthrise({"run", "scene.xml", "--size", "320x200", "--quality", "basic", "--rate", "20", "--camera",
                 "0,180,500,0,-25,0", "--time", "2026-01-03T00:00:00Z", "--report", "report.json"}),
      folder_, display_);
  viewer.wait_until_ready();
  xdotool({"search", "--sync", "--onlyvisible", "--name", "^Earthrise$", "windowactivate", "--sync"});
  const auto is_lit = [&] { return screenshot().rgba[4 * (100 * 320 + 160) + 1] > 60; };
  EXPECT_FALSE(is_lit());
  xdotool({"key", "5"});
  EXPECT_TRUE(eventually(is_lit));
  xdotool({"key", "h"});
  EXPECT_TRUE(eventually([&] { return !is_lit(); }));
  xdotool({"key", "Escape"});
  ASSERT_EQ(viewer.wait().status, 0);
  EXPECT_NEAR(read_json(folder_ / "report.json")["camera"]["height"], 1.7, 1e-3);
}

TEST_F(Desk, AClientsRunStaysOnTheTimelineToScrubAndSaveAndKeysGoBack) {
  Process viewer(earthrise({"run", "--listen", "native://127.0.0.1:0", "--size", "640x400", "--quality",
                            "basic", "--validate", "--rate", "20", "--report", "report.json"}),
                 folder_, display_);
  Client client(viewer.wait_until_ready());
  const std::string window = xdotool({"search", "--sync", "--onlyvisible", "--name", "^Earthrise$"});
  xdotool({"windowactivate", "--sync", window});
  const int ball = client.add("ball", {{"shape", "sphere"}});
  for (int step = 0; step <= 1000; ++step) client.step(step, ball, {step / 100.0, 0, 0.5});
  ASSERT_EQ(er_sync(client), ER_OK);
  screenshot();
  xdotool({"key", "k"});
  const char* key = nullptr;
  ASSERT_TRUE(eventually([&] { return er_next_event(client, &key) == ER_EVENT_KEY; }));
  EXPECT_STREQ(key, "k");
  ASSERT_EQ(er_close(client), ER_OK);

  // "Save recording", and then the end, and back by 5 s and a frame.
  xdotool({"mousemove", "--window", window, "60", "92"});
  screenshot();
  xdotool({"click", "1"});
  EXPECT_TRUE(eventually([&] {
    return viewer.err().find("wrote " + (folder_ / "earthrise-001.rec").string()) != std::string::npos;
  }));
  xdotool({"key", "comma", "End", "j", "comma"});
  screenshot();
  xdotool({"key", "Escape"});
  ASSERT_EQ(viewer.wait().status, 0) << viewer.err();
  EXPECT_NEAR(read_json(folder_ / "report.json")["entities"][0]["at"][0], 9.94, 1e-6);
}

}  // namespace
}  // namespace earthrise::testing

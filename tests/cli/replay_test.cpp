// Recordings, tracks and video, as users make and play them.

#include <csignal>
#include <thread>

#include "core/files.h"

#include "process.h"
#include "support/rasters.h"

namespace earthrise::testing {
namespace {

class Replays : public ::testing::Test {
 protected:
  Replays() {
    std::filesystem::create_directory(folder_ / "site");
    write_dem(folder_ / "site/hills.tif", {.width = 100, .height = 100, .bounds = {8, 46, 8.2, 46.2}},
              [](double lon, double lat) { return 900 + 300 * std::sin(150 * lon) * std::sin(120 * lat); });
    folder_.write("track.csv",
                  "time,lat,lon,height,heading,pitch,roll\n"
                  "10,46.1,8.1,2000,0,0,0\n10.3,46.1003,8.1,2030,10,0,0\n10.6,46.1006,8.1,2060,20,0,0\n");
  }

  static Words small(Words words) {
    words.insert(words.end(), {"--size", "96x54", "--quality", "basic"});
    return words;
  }
  Outcome run(const Words& words, int status = 0) {
    Outcome outcome = Process(earthrise(words), folder_).wait();
    EXPECT_EQ(outcome.status, status) << outcome.err;
    return outcome;
  }
  nlohmann::json report_of(Words words) {
    words.insert(words.end(), {"--report", "report.json"});
    run(small(words));
    return read_json(folder_ / "report.json");
  }
  nlohmann::json info(const std::string& file) {
    return nlohmann::json::parse(run({"info", file, "--json"}).out);
  }
  std::string frames_in(const std::string& video) {
    return Process({"ffprobe", "-v", "error", "-count_frames", "-of", "csv=p=0", "-show_entries",
                    "stream=nb_read_frames", video},
                   folder_)
        .wait()
        .out;
  }
  static bool says(const Outcome& outcome, std::string_view words) {
    return outcome.err.find(words) != std::string::npos;
  }

  TempDir folder_;
  Words recorder_ = earthrise(small({"run", "site/hills.tif", "--listen", "vsap://127.0.0.1:0", "--headless",
                                     "--rate", "5", "--follow", "chase", "--record", "site/a.rec"}));
};

TEST_F(Replays, AReplayedFrameIsTheOfflinePictureAlsoAfterTheRecordingHasMoved) {
  Process viewer(recorder_, folder_);
  run({"send", "track.csv", "--to", viewer.wait_until_ready()});
  ASSERT_EQ(viewer.stop(SIGINT).status, 0);
  std::filesystem::rename(folder_ / "site", folder_ / "moved");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder_ / "moved"), {}), 2);
  const nlohmann::json facts = info("moved/a.rec");
  EXPECT_EQ(facts["entities"][0]["name"], "own");
  EXPECT_EQ(facts["data_files"][0]["state"], "same");
  EXPECT_EQ(facts["warnings"], nlohmann::json::array());

  const std::string first = facts["first_command_s"].dump();
  run({"render", "moved/a.rec", "--at", first, "-o", "first.png"});
  run({"run", "moved/a.rec", "--headless", "--at", first, "--speed", "0", "--duration", "0", "--screenshot",
       "paused.png"});
  EXPECT_TRUE(read_file(folder_ / "paused.png") == read_file(folder_ / "first.png"));
  const nlohmann::json end = report_of({"render", "moved/a.rec", "--motion", "as-sent", "-o", "end.png"});
  EXPECT_NEAR(end["entities"][0]["height"], 2060, 0.01);
  run({"run", "moved/a.rec", "--headless", "--motion", "as-sent", "--speed", "4", "--screenshot",
       "played.png"});
  EXPECT_TRUE(read_file(folder_ / "played.png") == read_file(folder_ / "end.png"));
  EXPECT_FALSE(read_file(folder_ / "first.png") == read_file(folder_ / "end.png"));

  const nlohmann::json other = report_of({"render", "moved/a.rec", "--at", "0", "--time", "2027-01-01",
                                          "--camera", "1,2,30,0,0,0", "-o", "b.png"});
  EXPECT_EQ(other["utc"], "2027-01-01T00:00:00Z");
  EXPECT_NEAR(other["camera"]["lon"], 2, 1e-9);
  EXPECT_TRUE(
      says(run({"render", "airliner", "-o", "b.png", "--report", "moved/a.rec"}, 1), "this is a recording"));
}

TEST_F(Replays, AfterKill9ItHoldsAllButAtMostTheLastSecond) {
  Process viewer(recorder_, folder_);
  run({"send", "track.csv", "--to", viewer.wait_until_ready()});
  std::this_thread::sleep_for(std::chrono::seconds(1));
  EXPECT_EQ(viewer.stop(SIGKILL).status, 128 + SIGKILL);
  EXPECT_EQ(info("site/a.rec")["ended_cleanly"], false);
  EXPECT_NEAR(
      report_of({"render", "site/a.rec", "--motion", "as-sent", "-o", "a.png"})["entities"][0]["height"],
      2060, 0.01);
}

TEST_F(Replays, RecordingReplacesNoFileUnaskedAndNeverAnInput) {
  folder_.write("old.rec", "precious");
  const auto record = [&](const std::string& file, Words more, int status) {
    more.insert(more.begin(), {"run", "site", "--headless", "--duration", "0", "--record", file});
    return run(small(more), status);
  };
  EXPECT_TRUE(says(record("old.rec", {}, 1), "add --overwrite"));
  EXPECT_TRUE(says(record("site/hills.tif", {"--overwrite"}, 1), "this is an input"));
  record("old.rec", {"--overwrite", "--device", "no such device"}, 1);
  EXPECT_EQ(read_file(folder_ / "old.rec"), "precious");
  EXPECT_TRUE(says(run({"info", "old.rec"}, 1), "is not a recording"));
  record("old.rec", {"--overwrite"}, 0);
  EXPECT_EQ(info("old.rec")["ended_cleanly"], true);
}

TEST_F(Replays, ATrackPlaysWithNoHost) {
  const nlohmann::json between = report_of({"render", "track.csv", "site", "--at", "0.15", "-o", "a.png"});
  EXPECT_NEAR(between["entities"][0]["height"], 2015, 0.01);
  EXPECT_NEAR(between["camera"]["heading"], 5, 0.01);
  folder_.write("scene.xml", "<scene><scenery><aircraft name='mine' index='0'/></scenery></scene>");
  const nlohmann::json played = report_of({"run", "scene.xml", "track.csv", "--headless", "--speed", "10"});
  EXPECT_EQ(played["entities"].size(), 1);
  EXPECT_NEAR(played["entities"][0]["lat"], 46.1006, 1e-8);

  folder_.write("lander.csv",
                "utc,x,y,z,qw,qx,qy,qz\n2026-06-21T18:00:00Z,1747400,0,0,1,0,0,0\n2026-06-21T18:01:40Z,"
                "1737400,0,0,1,0,0,0\n");
  EXPECT_EQ(info("lander.csv")["length_s"], 100);
  const nlohmann::json lunar = report_of({"render", "lander.csv", "--at", "75", "-o", "a.png"});
  EXPECT_NEAR(lunar["entities"][0]["height"], 2500, 0.01);
  EXPECT_EQ(lunar["utc"], "2026-06-21T18:01:15Z");
}

TEST_F(Replays, AVideoHasAFrameForEachStepAndASignalLeavesAShorterOne) {
  const Outcome whole =
      run(small({"render", "track.csv", "site", "--from", "0.1", "--fps", "10", "-o", "a.mp4"}));
  EXPECT_TRUE(says(whole, "100%  frame 5 of 5"));
  EXPECT_EQ(frames_in("a.mp4"), "5\n");

  EXPECT_TRUE(says(run({"render", "site", "-o", "b.mp4"}, 1), "Add --duration"));
  run({"render", "site", "-o", "b.png", "--fps", "10"}, 2);
  Process endless(earthrise(small({"render", "helicopter", "--duration", "1e6", "-o", "b.mp4"})), folder_);
  ASSERT_TRUE(eventually([&] { return endless.err().find("frame 1 of") != std::string::npos; }));
  const Outcome stopped = endless.stop(SIGINT);
  EXPECT_EQ(stopped.status, 0);
  EXPECT_TRUE(says(stopped, fmt::format("has the first {} frames", std::stoi(frames_in("b.mp4")))));
}

}  // namespace
}  // namespace earthrise::testing

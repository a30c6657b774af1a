// The C library against the program.

#include "media/image_file.h"
#include "served.h"
#include "support/rasters.h"

namespace earthrise::testing::native {
namespace {

TEST_F(Native, EveryStepIsKeptUnderItsTimeAndTheViewerStays) {
  const std::string address = serve({"--record", "run.rec", "--rate", "30", "--validate"});
  Client client(address);
  const int ball = client.add("ball", {{"shape", "sphere"}, {"trace.length", "3"}});
  for (int step = 0; step <= 10'000; ++step)
    ASSERT_EQ(client.step(7 + step / 1000.0, ball, on_helix(step)), ER_OK);
  ASSERT_EQ(er_close(client), ER_OK) << client.error();
  EXPECT_FALSE(exists(folder_ / "run.rec-wal"));

  record::Replay replay = replay_of("run.rec");
  for (int step = 0; step <= 10'000; ++step)
    ASSERT_THAT(place_of(replay, step / 1000.0 + 1e-6, "ball"), is_at(on_helix(step))) << step;
  for (int step = 9'999; step > 0; step -= 1'234)
    ASSERT_THAT(place_of(replay, step / 1000.0 + 1e-6, "ball"), is_at(on_helix(step))) << step;

  Client second(address);
  second.step(0, second.add("crate", {{"shape", "box"}}), {1, 2, 3});
  ASSERT_EQ(er_close(second), ER_OK) << second.error();
  record::Replay next = replay_of("run-2.rec");
  EXPECT_THAT(place_of(next, 0, "crate"), is_at({1, 2, 3}));
  EXPECT_EQ(next.world().named("ball"), nullptr);
  EXPECT_EQ(viewer_->stop(SIGTERM).status, 0) << viewer_->err();
  EXPECT_TRUE(is_empty(scratch_.path()));
}

TEST_F(Native, RaysMeetShapesFilesAndSurfacesByTheirMasks) {
  Client client(serve());
  const int box = client.add("box", {{"shape", "box"}, {"size", "2,4,1"}, {"at", "0,0,2"}, {"mask", "2"}});
  const int cad = er_add(client, "cad");
  er_bytes(client, "model", "plate.stl", plate.data(), plate.size());
  ASSERT_EQ(client.send({{"shape", "file"}, {"size", "1,1,2"}, {"mask", "4"}}), "");
  const int sheet = client.add("sheet", {{"shape", "surface"}, {"columns", "2"}});
  for (const double slope : {0.5, -1.0}) {
    er_points(client, sheet, 4,
              std::array{-1.0, -1.0, -slope, 1.0, -1.0, slope, -1.0, 1.0, -slope, 1.0, 1.0, slope}.data());
    const er_hit hit = client.cast({0.3, 0.1, 5}, {0.3, 0.1, -5}, 1);
    EXPECT_EQ(hit.id, sheet);
    EXPECT_NEAR(hit.distance, 5 - 0.3 * slope, 1e-6);
    EXPECT_THAT(hit.normal, is_at({-slope / std::hypot(1, slope), 0, 1 / std::hypot(1, slope)}));
  }
  EXPECT_EQ(client.cast({0.3, 0.1, 5}, {0.3, 0.1, -5}).id, box);
  EXPECT_THAT(client.cast({0.3, 0.1, 5}, {0.3, 0.1, -5}).point, is_at({0.3, 0.1, 2.5}));
  EXPECT_EQ(client.cast({0.3, 0.1, 5}, {0.3, 0.1, -5}, 5).id, cad);
  EXPECT_THAT(client.cast({0.3, 0.1, 5}, {0.3, 0.1, -5}, 4).point, is_at({0.3, 0.1, 0.5}));
  const er_hit miss = client.cast({9, 0, 5}, {9, 0, -95});
  EXPECT_EQ(miss.hit, 0);
  EXPECT_EQ(miss.distance, 100);

  // It rises at 3 m/s, and turns about z at 0.2 rad/s.
  for (const double time : {0.0, 0.01}) {
    er_begin_step(client, time);
    er_pose(client, box, Point{0, 0, 2 + 3 * time}.data(),
            std::array{std::cos(time / 10), 0.0, 0.0, std::sin(time / 10)}.data());
  }
  EXPECT_THAT(client.cast({0.5, 1, 5}, {0.5, 1, 0}).velocity, is_at({-0.2, 0.1, 3}));
  er_size(client, box, 2, 4, 3);
  EXPECT_NEAR(client.cast({0, 0, 5}, {0, 0, 0}).point[2], 3.53, 1e-6);
  er_remove(client, box);
  EXPECT_EQ(client.cast({0.3, 0.1, 5}, {0.3, 0.1, -5}).id, cad);
}

TEST_F(Native, ASurfacesVelocityIsByTheClientsClockAndHoldsAChildsOwnMotion) {
  const std::string address = serve();
  for (const char* mode : {"keep", "real-time"}) {
    Client client(address, {{"mode", mode}});
    const int deck = client.add("deck", {{"shape", "box"}});
    const int belt = client.add("belt", {{"shape", "box"}, {"parent", "deck"}});
    // The deck is turned to the left and rises at 3 m/s. The belt runs along it at 2 m/s.
    for (const double time : {0.0, 0.05}) {
      er_begin_step(client, time);
      er_pose(client, deck, Point{0, 0, 3 * time}.data(), std::array{1.0, 0.0, 0.0, 1.0}.data());
      er_pose(client, belt, Point{2 * time, 0, 2}.data(), nullptr);
      ASSERT_EQ(er_sync(client), ER_OK);
    }
    EXPECT_THAT(client.cast({0.1, 0.2, 5}, {0.1, 0.2, 0}).velocity, is_at({0, 2, 3}, 1e-5)) << mode;
    er_pose(client, belt, Point().data(), nullptr);
    er_remove(client, deck);
    EXPECT_EQ(er_close(client), ER_OK) << client.error();
  }
}

TEST_F(Native, ALidarsReturnsLieOnTheWallThatItFaces) {
  Client client(serve({"--once"}));
  client.add("car", {{"model", "none"}, {"at", "0,0,1"}});
  client.add("wall", {{"shape", "box"}, {"at", "6,0,1"}, {"size", "2,40,40"}});
  ASSERT_EQ(client.command("lidar", {{"name", "eye"},
                                     {"parent", "car"},
                                     {"azimuth", "-30,30"},
                                     {"elevation", "0,20"},
                                     {"columns", "4"},
                                     {"rows", "3"}}),
            "");
  const double* returns = nullptr;
  ASSERT_EQ(er_scan(client, "eye", &returns), 12) << client.error();
  for (size_t n = 0; n < 12; ++n) EXPECT_NEAR(returns[5 * n], 5, 1e-4);
}

TEST_F(Native, AClientBringsItsTerrainAndItsFilesStayInTheRecording) {
  const auto slope = [](double lon, double /*lat*/) { return 500 + 1000 * (lon - 8); };
  const auto dem =
      write_dem(folder_ / "dem.tif", {.width = 64, .height = 64, .bounds = {8, 46, 8.1, 46.1}}, slope);
  Client client(serve({"--once"}), {{"mode", "real-time"}});
  er_command(client, "terrain");
  er_file(client, "elevation.src", dem.c_str());
  ASSERT_EQ(client.send({}), "");
  double height = 0;
  ASSERT_EQ(er_heights(client, 1, std::array{46.03}.data(), std::array{8.02}.data(), &height), ER_OK);
  EXPECT_NEAR(height, 520, 0.01);
  // The frame lies on the ground in the raster's middle, with x to the east, where a degree is 77.4 km.
  const er_hit hit = client.cast({100, 0, 50}, {100, 0, -50});
  EXPECT_EQ(hit.id, ER_GROUND);
  EXPECT_NEAR(hit.point[2], 100 * 1000 / 77'400.0, 0.02);
  std::array<double, 2> ranges{};
  er_sights(client, 2,
            std::array{46.05, 8.05, 700., 46.05, 8.05, 0., 46.05, 8.05, 700., 46.06, 8.05, 700.}.data(),
            ranges.data());
  EXPECT_NEAR(ranges[0], 150, 0.01);
  EXPECT_TRUE(std::isnan(ranges[1]));
  const int jet = client.add("jet", {{"model", "none"}});
  ASSERT_EQ(er_place(client, jet, std::array{46.05, 8.05, 1550.0, 0.0, 0.0, 0.0}.data()), ER_OK);
  EXPECT_THAT(client.command("terrain", {{"body", "moon"}}), HasSubstr("only be the first command"));
  ASSERT_EQ(er_save(client, (folder_ / "kept.rec").c_str(), 0, 0, 0), ER_OK) << client.error();
  er_close(client);
  EXPECT_EQ(viewer_->wait().status, 0);

  remove(dem);
  record::Replay replay = replay_of("kept.rec");
  EXPECT_THAT(place_of(replay, 1e6, "jet"), is_at({0, 0, 1000}, 0.01));
  EXPECT_NEAR(replay.world().state().ground->at({46.03, 8.02}).height, 520, 0.01);
}

TEST_F(Native, InRealTimeAStalledViewerLosesOldPosesButNoDefinition) {
  const std::string address = serve({"--record", "live.rec", "--report", "report.json"});
  Client earlier(address, {{"mode", "real-time"}});
  earlier.add("stale", {{"shape", "box"}});
  ASSERT_EQ(er_close(earlier), ER_OK);

  Client client(address, {{"mode", "real-time"}});
  const int ball = client.add("ball", {{"shape", "sphere"}});
  ASSERT_EQ(er_sync(client), ER_OK);
  viewer_->signal(SIGSTOP);
  for (int step = 0; step <= 200'000; ++step) {
    if (step % 10'000 == 1) client.add("", {{"shape", "box"}});
    ASSERT_EQ(client.step(step / 1000.0, ball, on_helix(step)), ER_OK);
  }
  viewer_->signal(SIGCONT);
  // The last pose arrives although the client makes no further call.
  Client onlooker(address, {{"mode", "real-time"}});
  const auto [x, y, z] = on_helix(200'000);
  const Point above{x + 0.01, y + 0.02, z + 1};
  EXPECT_TRUE(
      eventually([&] { return onlooker.cast(above, {above[0], above[1], above[2] - 1}).id == ER_SCENERY; }));
  EXPECT_EQ(er_save(client, (folder_ / "none.rec").c_str(), 0, 0, 0), ER_REFUSED);

  ASSERT_EQ(viewer_->stop(SIGTERM).status, 0);
  const nlohmann::json report = read_json(folder_ / "report.json");
  EXPECT_EQ(report["entities"].size(), 21);
  EXPECT_LT(report["datagrams"]["received"], 20'000);
  record::Replay replay = replay_of("live.rec");
  EXPECT_THAT(place_of(replay, 1e6, "ball"), is_at(on_helix(200'000)));
}

TEST_F(Native, InLockstepEachStepIsDrawnBeforeTheNext) {
  Client client(serve({"--rate", "200", "--once", "--report", "report.json", "--validate"}),
                {{"mode", "lockstep"}});
  const int ball = client.add("ball", {{"shape", "sphere"}});
  for (int step = 0; step <= 100; ++step) ASSERT_EQ(client.step(step * 100.0, ball, on_helix(step)), ER_OK);
  er_close(client);
  ASSERT_EQ(viewer_->wait().status, 0) << viewer_->err();
  const nlohmann::json report = read_json(folder_ / "report.json");
  EXPECT_GT(report["frames"], 100);
  EXPECT_EQ(report["time_s"], 10'000);
  EXPECT_THAT(report["entities"][0]["at"].get<Point>(), is_at(on_helix(100)));
}

TEST_F(Native, PacingHoldsAModelToTheWallClock) {
  Client client(serve(), {{"mode", "real-time"}});
  const WallClock::time_point start = WallClock::now();
  for (int step = 0; step <= 100; ++step) {
    er_begin_step(client, step / 100.0);
    ASSERT_EQ(er_pace(client, 4), ER_OK);
  }
  EXPECT_GE(to_seconds(WallClock::now() - start), 0.25);
}

TEST_F(Native, AClientMayStartFirstOrStartTheViewerAndGetsAVideo) {
  const std::string address = free_address();
  Client early(address);
  const int ball = early.add("ball", {{"shape", "sphere"}});
  for (int step = 0; step <= 1000; ++step) ASSERT_EQ(early.step(step / 1000.0, ball, on_helix(step)), ER_OK);
  serve({"--record", "early.rec"}, "native://" + address);
  ASSERT_EQ(er_close(early), ER_OK) << early.error();
  record::Replay replay = replay_of("early.rec");
  EXPECT_THAT(place_of(replay, 0.0031, "ball"), is_at(on_helix(3)));

  Client own("", {{"start", "own"}, {"argument", "--headless"}, {"argument", "--quality=basic"}});
  const int crate = own.add("crate", {{"shape", "box"}});
  for (int step = 0; step <= 10; ++step) own.step(step / 10.0, crate, on_helix(step));
  ASSERT_EQ(er_save(own, (folder_ / "run.mp4").c_str(), 64, 48, 5), ER_OK) << own.error();
  EXPECT_EQ(er_close(own), ER_OK) << own.error();
  const Words count{"ffprobe", "-v",      "error",  "-show_entries", "stream=width,nb_frames",
                    "-of",     "csv=p=0", "run.mp4"};
  EXPECT_EQ(Process(count, folder_).wait().out, "64,5\n");

  Client failing("", {{"start", "own"}, {"argument", "--headless"}, {"argument", "absent.xml"}});
  EXPECT_EQ(er_sync(failing), ER_NO_VIEWER);
  EXPECT_THAT(failing.error(), HasSubstr("absent.xml"));
}

TEST_F(Native, CamerasShareAPictureAndFollowOrRide) {
  Client client(serve({"--rate", "20", "--once", "--screenshot", "last.png", "--validate"}));
  const int red = client.add("red", {{"shape", "box"}, {"color", "#ff0000"}});
  client.add("green", {{"shape", "box"}, {"colour", "0,1,0"}, {"at", "50,0,0"}});
  client.add("blue", {{"shape", "box"}, {"colour", "0,0,1"}, {"parent", "red"}, {"at", "0,0,9"}});
  EXPECT_EQ(client.command("camera", {{"name", "following"}, {"follow", "red"}, {"at", "0,-4,0"}}), "");
  EXPECT_EQ(client.command("camera", {{"name", "fixed"}, {"at", "50,-4,0"}, {"look-at", "50,0,0"}}), "");
  EXPECT_EQ(client.command(
                "camera",
                {{"name", "riding"}, {"parent", "red"}, {"at", "-4,0,9"}, {"viewport", "0.75,0,0.25,0.25"}}),
            "");
  client.step(0, red, {});
  er_begin_step(client, 1000);
  er_pose_matrix(client, red, Point{-30, 20, 5}.data(),
                 std::array{0., 0., 1., 0., 1., 0., -1., 0., 0.}.data());
  er_close(client);
  ASSERT_EQ(viewer_->wait().status, 0) << viewer_->err();
  const media::Image picture = media::read_image(folder_ / "last.png").value();
  const auto strongest = [&](int x, int y) {
    const auto pixel = picture.rgba.begin() + 4 * (y * picture.width + x);
    const auto most = std::max_element(pixel, pixel + 3);
    return *most > *std::min_element(pixel, pixel + 3) + 40 ? most - pixel : -1;
  };
  EXPECT_EQ(strongest(24, 32), 0);
  EXPECT_EQ(strongest(72, 32), 1);
  EXPECT_EQ(strongest(84, 8), 2);
  EXPECT_EQ(strongest(4, 8), -1);
}

TEST_F(Native, TheCHostBuildsAgainstAnInstallationAndItsBallStaysInTheBowl) {
  const auto succeed = [&](const Words& words, const Environment& environment = {}) {
    const Outcome outcome = Process(words, folder_, environment).wait();
    EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
    return outcome.out;
  };
  const std::string prefix = folder_ / "prefix";
  const auto example = source_file("examples/c_host");
  succeed({"cmake", "--install", BUILD_DIR, "--component", "client", "--prefix", prefix});
  succeed({"cmake", "-S", example, "-B", "build", "-G", "Ninja", "-DCMAKE_PREFIX_PATH=" + prefix});
  succeed({"cmake", "--build", "build"});
  succeed({"sh", "-c",
           R"(cc -std=c99 -Wall -Wextra -pedantic -Werror "$0" $(pkg-config --cflags --libs earthrise) -lm)",
           example / "bounce.c"},
          {{"PKG_CONFIG_PATH", prefix + "/" LIB_DIR "/pkgconfig"}});
  const std::string library = prefix + "/" LIB_DIR "/libearthrise.so";
  EXPECT_THAT(succeed({"ldd", library}), ::testing::Not(::testing::ContainsRegex("gdal|vulkan")));
  EXPECT_EQ(
      succeed({"sh", "-c", R"(nm -D --defined-only "$0" | sed 's/.* //; s/^er_.*@@//' | uniq)", library}),
      "EARTHRISE_1\n");

  succeed({folder_ / "build/bounce", "bounce.rec"},
          {{"EARTHRISE_ADDRESS", serve()}, {"LD_PRELOAD", PRELOAD}});
  record::Replay replay = replay_of("bounce.rec");
  // It falls freely at first.
  EXPECT_THAT(place_of(replay, 0.2, "ball"), is_at({1.4, 0.3 + 1.2 * 0.2, 1.6 - 9.81 * 0.02}, 0.002));
  for (int tenth = 3; tenth <= 80; ++tenth) {
    const auto [x, y, z] = place_of(replay, tenth / 10.0, "ball");
    ASSERT_GT(z, 0.1 + 0.15 * (x * x + y * y) + 0.1) << tenth;
    EXPECT_LT(z, 1.7) << tenth;
  }
}

}  // namespace
}  // namespace earthrise::testing::native

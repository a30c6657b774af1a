// The C library against the program.

#include "client.h"

#include <csignal>
#include <zmq.hpp>

#include "media/image_file.h"
#include "net/native.pb.h"
#include "record/replay.h"
#include "support/rasters.h"
#include "world/local_frame.h"

namespace earthrise::testing {
namespace {
namespace native {

using ::testing::DoubleNear;
using ::testing::HasSubstr;
using ::testing::Pointwise;

/// A square of side 2 at z = 0.25, around the origin.
constexpr std::string_view plate =
    "solid p\nfacet normal 0 0 1\nouter loop\nvertex -1 -1 0.25\nvertex 1 -1 0.25\nvertex 1 1 "
    "0.25\nendloop\nendfacet\n"
    "facet normal 0 0 1\nouter loop\nvertex -1 -1 0.25\nvertex 1 1 0.25\nvertex -1 1 "
    "0.25\nendloop\nendfacet\nendsolid p\n";

auto is_at(const Point& point, double tolerance = 1e-6) { return Pointwise(DoubleNear(tolerance), point); }

class Native : public ::testing::Test {
 protected:
  /// Returns its address. It draws only if given a --rate.
  std::string serve(Words words = {}, const std::string& address = "native://127.0.0.1:0") {
    if (std::ranges::count(words, "--rate") == 0) words.insert(words.end(), {"--rate", "0"});
    words.insert(words.begin(),
                 {"run", "--listen", address, "--headless", "--size", "96x64", "--quality", "basic"});
    return viewer_.emplace(earthrise(words), folder_, Environment{{"TMPDIR", scratch_.path()}})
        .wait_until_ready();
  }

  record::Replay replay_of(const std::string& name) {
    const auto recording = std::make_shared<const record::Recording>(folder_ / name, log_);
    EXPECT_TRUE(recording->has_ended());
    return {recording, world::World(recording->opening().commands, {}, log_), log_};
  }

  static Point place_of(record::Replay& replay, double time, const std::string& name) {
    replay.seek(from_seconds(time));
    const glm::dvec3 at = replay.world().state().frame->to_local(replay.world().named(name)->pose).position;
    return {at.x, at.y, at.z};
  }

  /// Of a socket that is bound for a moment.
  static std::string free_address() {
    zmq::context_t context;
    zmq::socket_t socket(context, zmq::socket_type::router);
    socket.bind("tcp://127.0.0.1:*");
    return socket.get(zmq::sockopt::last_endpoint).substr(6);
  }

  TempDir folder_;
  TempDir scratch_;
  std::optional<Process> viewer_;
  Log log_;
  zmq::context_t context_;
};

Point on_helix(int step) { return {std::cos(step / 100.0), std::sin(step / 100.0), step / 1000.0}; }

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

TEST_F(Native, ClientsNameOnlyFilesUnderTheAssetFolders) {
  folder_.write("site/parts/plate.stl", plate);
  folder_.write("site/scene.xml", "<scene><terrain body='none'/></scene>");
  const auto secret = folder_.write("secret.stl", plate);
  create_symlink(secret, folder_ / "site/link.stl");
  Client client(serve({"site/scene.xml"}));
  const auto name = [&](const std::string& model) {
    er_add(client, "part");
    return client.send({{"shape", "file"}, {"model", model}});
  };
  for (const std::string& outside : Words{"../secret.stl", secret, "link.stl", "absent.stl"})
    EXPECT_THAT(name(outside), HasSubstr("is not in the viewer's asset folders")) << outside;
  EXPECT_THAT(client.command("skybox", {{"up", secret}}), HasSubstr("asset folders"));
  EXPECT_EQ(name("parts/plate.stl"), "");
  EXPECT_NEAR(client.cast({0, 0.5, 1}, {0, 0.5, -1}).distance, 0.75, 1e-6);

  // Nor does a file that is sent lead out of its folder.
  const std::array<float, 9> corners{0, 0, 0, 1, 0, 0, 0, 1, 0};
  const auto data =
      folder_.write("corners.bin", {reinterpret_cast<const char*>(corners.data()), sizeof corners});
  const std::string gltf = R"({"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],"nodes":[{"mesh":0}],
    "meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],"bufferViews":[{"buffer":0,"byteLength":36}],
    "accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"}],
    "buffers":[{"byteLength":36,"uri":"../../../../../../../..)" +
                           data.string() + "\"}]}";
  for (const bool with_data : {false, true}) {
    er_add(client, "sent");
    er_bytes(client, "model", "../../t.gltf", gltf.data(), gltf.size());
    if (with_data) er_file(client, "", data.c_str());
    EXPECT_EQ(client.send({}).empty(), with_data) << client.error();
  }
  Client other(viewer_->wait_until_ready());
  er_command(other, "terrain");
  er_bytes(other, "raster.src", "dem.tif", "<VRTDataset/>", 13);
  EXPECT_THAT(other.send({}), HasSubstr("must be a GeoTIFF"));
}

TEST_F(Native, MistakesAreToldToTheCallerAndTheRunGoesOn) {
  Client client(serve());
  const auto refusal = [&](const Text& words) {
    er_add(client, "wheel");
    return client.send(words);
  };
  EXPECT_THAT(refusal({{"shap", "box"}}), HasSubstr("Did you mean \"shape\""));
  EXPECT_THAT(refusal({{"shape", "box"}, {"size", "1,2"}}), HasSubstr("give 3 numbers"));
  EXPECT_THAT(refusal({{"shape", "mesh"}, {"triangles", "0 1 3"}, {"points", "0,0,0 1,0,0 0,1,0"}}),
              HasSubstr("names point 3"));
  EXPECT_THAT(client.command("camra", {}), HasSubstr("Did you mean \"camera\""));
  EXPECT_EQ(refusal({{"shape", "surface"}, {"columns", "2"}}), "");
  const int wheel = client.add("wheel", {});
  er_points(client, wheel, 3, std::array<double, 9>().data());
  EXPECT_EQ(er_sync(client), ER_REFUSED);
  EXPECT_THAT(client.error(), HasSubstr("\"wheel\": 3 points do not make"));
  EXPECT_EQ(er_pose(client, 17, Point().data(), nullptr), ER_INVALID);
  EXPECT_THAT(client.error(), HasSubstr("no thing has the id 17"));
  EXPECT_EQ(er_pose(client, wheel, Point{NAN}.data(), nullptr), ER_INVALID);
  EXPECT_EQ(er_pose(client, wheel, nullptr, nullptr), ER_INVALID);
  EXPECT_EQ(er_begin_step(client, 2), ER_OK);
  EXPECT_EQ(er_begin_step(client, 1), ER_INVALID);
  double height = 0;
  EXPECT_EQ(er_heights(client, 1, &height, &height, &height), ER_REFUSED);
  EXPECT_THAT(client.error(), HasSubstr("no planet"));

  er_add(client, "broken");
  er_bytes(client, "model", "part.glb", "rubbish", 7);
  EXPECT_THAT(client.send({}), HasSubstr("part.glb"));
  const char* text = nullptr;
  EXPECT_EQ(er_next_event(client, &text), ER_EVENT_WARNING);
  EXPECT_THAT(text, HasSubstr("placeholder"));
  EXPECT_EQ(er_close(client), ER_OK) << client.error();
}

TEST_F(Native, EachSideTurnsAwayAnotherVersion) {
  zmq::socket_t newer_client(context_, zmq::socket_type::dealer);
  newer_client.connect("tcp://" + serve().substr(9));
  wire::Request hello;
  hello.mutable_hello()->set_version(2);
  for (const std::string& bytes : {hello.SerializeAsString(), std::string("\xff rubbish")}) {
    newer_client.send(zmq::buffer(bytes));
    zmq::message_t answer;
    wire::Reply reply;
    ASSERT_TRUE(newer_client.recv(answer) && reply.ParseFromString(answer.to_string()));
    EXPECT_THAT(reply.farewell(),
                HasSubstr(reply.version() == 1 ? "version 1 of the protocol, and this client version 2"
                                               : "cannot read"));
  }

  zmq::socket_t newer_viewer(context_, zmq::socket_type::router);
  newer_viewer.bind("tcp://127.0.0.1:*");
  Client client(newer_viewer.get(zmq::sockopt::last_endpoint).substr(6));
  zmq::message_t sender;
  ASSERT_TRUE(newer_viewer.recv(sender));
  wire::Reply reply;
  reply.set_version(2);
  newer_viewer.send(sender, zmq::send_flags::sndmore);
  newer_viewer.send(zmq::buffer(reply.SerializeAsString()));
  EXPECT_EQ(er_sync(client), ER_OTHER_VERSION);
  EXPECT_THAT(client.error(), HasSubstr("speaks version 2 of the protocol, and this client version 1"));
}

TEST_F(Native, AViewerThatDiesFreezesOrNeverComesHangsNoClient) {
  for (const char* mode : {"keep", "lockstep", "real-time"}) {
    Client client(serve(), {{"mode", mode}, {"timeout", "1e6"}});
    const int ball = client.add("ball", {{"shape", "sphere"}});
    ASSERT_EQ(er_sync(client), ER_OK);
    viewer_->stop(SIGKILL);
    double time = 0;
    while (client.step(time += 0.001, ball, {}) == ER_OK) continue;
    EXPECT_THAT(client.error(), HasSubstr("has gone")) << mode;
    EXPECT_EQ(er_close(client), ER_NO_VIEWER);
  }
  Client patient(serve(), {{"timeout", "0.3"}});
  viewer_->signal(SIGSTOP);
  EXPECT_TRUE(eventually([&] { return er_sync(patient) == ER_NO_VIEWER; }));
  viewer_->signal(SIGCONT);
  Client lonely(free_address(), {{"timeout", "0.1"}});
  EXPECT_EQ(er_sync(lonely), ER_NO_VIEWER);
  EXPECT_THAT(lonely.error(), HasSubstr("no viewer came"));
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
  EXPECT_EQ(succeed({"sh", "-c", R"(nm -D --defined-only "$0" | grep -v ' er_' | cut -d' ' -f3)", library}),
            "EARTHRISE_1\n");

  succeed({folder_ / "build/bounce", "bounce.rec"}, {{"EARTHRISE_ADDRESS", serve()}});
  record::Replay replay = replay_of("bounce.rec");
  // It falls freely at first.
  EXPECT_THAT(place_of(replay, 0.2, "ball"), is_at({1.4, 0.3 + 1.2 * 0.2, 1.6 - 9.81 * 0.02}, 0.002));
  for (int tenth = 3; tenth <= 80; ++tenth) {
    const auto [x, y, z] = place_of(replay, tenth / 10.0, "ball");
    ASSERT_GT(z, 0.1 + 0.15 * (x * x + y * y) + 0.1) << tenth;
    EXPECT_LT(z, 1.7) << tenth;
  }
}

}  // namespace native
}  // namespace
}  // namespace earthrise::testing

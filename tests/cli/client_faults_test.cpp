// What goes wrong between the C library and the program.

#include "net/native.pb.h"
#include "served.h"

namespace earthrise::testing::native {
namespace {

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

TEST_F(Native, ASenderThatNeverWaitsStillLearnsOfAFrozenViewerOrAnotherProgram) {
  const auto last_error = [](const Client& client) {
    const int ball = er_add(client, "ball");
    er_send(client);
    for (double time = 0; client.step(time, ball, {}) == ER_OK;) time += 1;
    return client.error();
  };
  Client client(serve(), {{"mode", "real-time"}, {"timeout", "2"}});
  ASSERT_EQ(er_sync(client), ER_OK);
  viewer_->signal(SIGSTOP);
  EXPECT_THAT(last_error(client), HasSubstr("has not answered for 2 s"));
  viewer_->signal(SIGCONT);

  zmq::socket_t stranger(context_, zmq::socket_type::pub);
  stranger.bind("tcp://127.0.0.1:*");
  EXPECT_THAT(last_error(Client(stranger.get(zmq::sockopt::last_endpoint).substr(6))),
              HasSubstr("is not an Earthrise viewer"));
}

TEST_F(Native, ARefusedTerrainLeavesTheRestOfTheRun) {
  const std::string address = serve();
  Client client(address);
  er_command(client, "terrain");
  er_bytes(client, "elevation.src", "dem.tif", "II*\0rubbish", 11);
  er_send(client);
  const int box = client.add("box", {{"shape", "box"}});
  EXPECT_EQ(er_sync(client), ER_REFUSED);
  EXPECT_THAT(client.error(), HasSubstr("dem.tif"));
  EXPECT_EQ(client.cast({0.1, 0.2, 5}, {0.1, 0.2, 0}).id, box);
  EXPECT_THAT(Client(address).command("terrain", {{"imagery.crs", "/etc/site.prj"}}),
              HasSubstr("is no code"));
}

TEST_F(Native, AViewerWhoseDiskIsFullSaysThatStepsAreLost) {
  Words words{"sh", "-c", R"(trap "" XFSZ; ulimit -f 2000; exec "$@")", "sh"};
  std::ranges::copy(earthrise({"run", "--listen", "native://127.0.0.1:0", "--headless", "--rate", "0"}),
                    std::back_inserter(words));
  Client client(viewer_.emplace(words, folder_, Environment{{"TMPDIR", scratch_.path()}}).wait_until_ready());
  const int ball = client.add("ball", {{"shape", "sphere"}});
  for (int step = 0; step < 50'000; ++step) ASSERT_EQ(client.step(step, ball, on_helix(step)), ER_OK);
  EXPECT_EQ(er_save(client, (folder_ / "short.rec").c_str(), 0, 0, 0), ER_REFUSED);
  EXPECT_FALSE(exists(folder_ / "short.rec"));
  EXPECT_EQ(er_close(client), ER_REFUSED);
  EXPECT_THAT(client.error(), HasSubstr("stopped keeping steps"));
}

}  // namespace
}  // namespace earthrise::testing::native

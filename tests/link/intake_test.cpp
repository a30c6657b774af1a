#include "link/intake.h"

#include <poll.h>

#include <cmath>
#include <thread>

#include "link/connect.h"
#include "net/udp.h"
#include "support/files.h"
#include "support/vsap_packet.h"

namespace earthrise::link {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using testing::input_error_of;

std::vector<std::byte> await_bytes(net::UdpSocket& socket) {
  pollfd watched{socket.descriptor(), POLLIN};
  poll(&watched, 1, 20000);
  const auto bytes = socket.receive().value().bytes;
  return {bytes.begin(), bytes.end()};
}

Geodetic place_in(const FrameInput& frame, size_t id) {
  return to_geodetic(earth, frame.snapshot->entities.at(id).pose.position);
}

/// Two aircraft, with indices 0 and 1, and a host on loopback.
class IntakeTest : public ::testing::Test {
 protected:
  Intake& start(const command::Connect& connect = parse_connect("vsap://127.0.0.1:0")) {
    std::vector<command::Command> commands(2);
    for (int index = 0; index < 2; ++index) commands[index].mutable_entity()->set_index(index);
    command::Settings settings;
    *settings.add_connect() = connect;
    Intake& started = intake.emplace(world::World(commands, {}, log), settings, WallClock::now(), log);
    viewer = started.status().links.at(0).address;
    return started;
  }
  // On loopback, a datagram has arrived when sending returns.
  void send(const Packet& packet) const { EXPECT_FALSE(host.send(viewer, packet.bytes)); }

  std::vector<std::string> warnings;
  Log log{[this](const std::string& line) { warnings.push_back(line); }};
  net::UdpSocket host = net::UdpSocket::listen({});
  net::Address viewer;
  std::optional<Intake> intake;
};

TEST_F(IntakeTest, APoseThatArrivedBeforeAFrameIsInThatFrame) {
  start();
  for (int step = 0; step < 500; ++step) {
    send(Packet(1).pose(0, step, step * 0.1));
    const FrameInput frame = intake->latest();
    ASSERT_NEAR(place_in(frame, 0).where.lat, step * 0.1, 1e-9);
    ASSERT_EQ(frame.arrivals.size(), 1);
  }
  EXPECT_TRUE(intake->latest().arrivals.empty());
  EXPECT_EQ(intake->status().links[0].datagrams, 500);
}

TEST_F(IntakeTest, DatagramsAreTakenWithoutAnyFrame) {
  start();
  send(Packet(1).pose(0));
  for (int wait = 0; wait < 20000 && intake->status().counters.received == 0; ++wait) poll(nullptr, 0, 1);
  EXPECT_TRUE(intake->status().links[0].last_arrival);
}

TEST_F(IntakeTest, TheConnectionGivesTypesAndDatum) {
  command::Connect connect = parse_connect(":0");
  connect.set_datum(command::DATUM_ELLIPSOID);
  connect.set_model_geo_type(2);
  connect.add_object()->set_type(7);
  connect.mutable_object(0)->set_size(48);
  connect.add_setup()->set_type(3);
  connect.mutable_setup(0)->set_size(16);
  start(connect);
  send(Packet(3)
           .object(2, 0, 0, 1)
           .geo(1, 2, 300)
           .setup(3, 16)
           .object(7, 0, 0)
           .filler(48)
           .object(2, 0, 1)
           .geo(4, 5, 600));
  const FrameInput frame = intake->latest();
  EXPECT_NEAR(place_in(frame, 0).height, 300, 1e-6);
  EXPECT_NEAR(place_in(frame, 1).height, 600, 1e-6);
  EXPECT_EQ(intake->status().counters.rejected, 0);
}

TEST_F(IntakeTest, FaultsAreCountedAndWarnedOfOnceWhileThePictureGoesOn) {
  start();
  for (int round = 0; round < 3; ++round) {
    send(Packet(2).pose(0, 99, 80));
    send(Packet(3).pose(0, 99, NAN).pose(42).pose(1, 5, 45));
    send(Packet(2).pose(0, 5, 30).object(9, 0, 0));
    send(Packet(1).pose(0, 4.5, 80));
  }
  const FrameInput frame = intake->latest();
  ASSERT_EQ(frame.snapshot->entities.size(), 2);
  EXPECT_NEAR(place_in(frame, 0).where.lat, 30, 1e-9);
  EXPECT_NEAR(place_in(frame, 1).where.lat, 45, 1e-9);
  const Counters counters = intake->status().counters;
  EXPECT_EQ(counters.received, 12);
  EXPECT_EQ(counters.rejected, 9);
  EXPECT_THAT((std::vector{counters.malformed, counters.invalid_pose, counters.unknown_index,
                           counters.unlisted_type, counters.stale}),
              ::testing::Each(3));
  EXPECT_THAT(warnings, ::testing::ElementsAre(HasSubstr("malformed"), HasSubstr("NaN"),
                                               HasSubstr("index 42"), HasSubstr("<object type=\"9\"")));
}

TEST_F(IntakeTest, TheReplyWaitsUntilTheFrameIsDrawn) {
  start();
  send(Packet(1).pose(0));
  send(Packet(1, 1).pose(0));
  const FrameInput frame = intake->latest();
  EXPECT_FALSE(host.receive());
  intake->frame_done(frame);
  Packet bare(0);
  bare.bytes.resize(4);
  EXPECT_EQ(await_bytes(host), bare.put(16).put(0).put(0).bytes);
  intake->frame_done(intake->latest());
  EXPECT_FALSE(host.receive());
}

TEST_F(IntakeTest, FramesGoOnDuringAFloodThatNeverEnds) {
  start();
  Packet heavy(500);
  for (int pose = 0; pose < 500; ++pose) heavy.pose(0);
  const std::jthread flood([&](const std::stop_token& stop) {
    while (!stop.stop_requested()) std::ignore = host.send(viewer, heavy.bytes);
  });
  for (int busy_frames = 0; busy_frames < 10;) busy_frames += intake->latest().arrivals.empty() ? 0 : 1;
  EXPECT_GE(intake->status().counters.received, 10);
}

TEST_F(IntakeTest, ABadConnectionCitesItsLine) {
  command::Connect connect = parse_connect(to_string(host.address()));
  connect.set_named_at("scene.xml:7");
  EXPECT_THAT(input_error_of([&] { start(connect); }),
              AllOf(HasSubstr("scene.xml:7: "), HasSubstr("in use")));
  connect.set_port(0);
  connect.add_object()->set_type(1);
  EXPECT_THAT(input_error_of([&] { start(connect); }), HasSubstr("scene.xml:7: type 1 is MODEL_GEO"));
  EXPECT_THAT(input_error_of([] { std::ignore = parse_connect("hla://127.0.0.1:8004"); }),
              HasSubstr("no such choice"));
}

}  // namespace
}  // namespace earthrise::link

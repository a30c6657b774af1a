#include <poll.h>

#include <sstream>
#include <thread>

#include "link/connect.h"
#include "link/intake.h"
#include "link/play.h"
#include "link/vsap/codec.h"
#include "support/hosting.h"

namespace earthrise::link::track_test {

using testing::degrees_between;
using ::testing::HasSubstr;
using testing::input_error_of;

constexpr const char* geodetic_header = "time,lat,lon,height,heading,pitch,roll,index\n";

Track track_of(const std::string& text) {
  std::istringstream stream(text);
  return read_track(stream, "track.csv");
}

command::Connect to_socket(const std::string& protocol, const net::Address& address) {
  return parse_connect(protocol + "://" + to_string(address));
}

Pose pose_at(const Track& track, double time) {
  testing::Hosting host("connect {}");
  command::Command command = poses_at(track, time, earth);
  command.mutable_poses()->set_datum(command::DATUM_ELLIPSOID);
  host.world.apply(command, {});
  return host.drawn("own", 0).pose;
}

TEST(Track, ReadsUnitsAndClockTimes) {
  const Track track = track_of(
      "Timestamp;Latitude;Longitude;Alt (ft);Yaw [rad];Pitch;Bank\n"
      "1970-01-01T00:01:00Z;1,5;2;1000;0,5;0;3\n00:01:00.5;1;2;0;0;0;0\n");
  EXPECT_EQ(track.start(), 60);
  EXPECT_EQ(track.end(), 60.5);
  const Track::Row& row = track.rows.at(0).at(0);
  EXPECT_DOUBLE_EQ(row.place.height, 304.8);
  EXPECT_DOUBLE_EQ(row.attitude.heading, 90 / M_PI);
  EXPECT_EQ(row.attitude.roll, 3);
}

TEST(Track, RefusesWhatCannotBePlayed) {
  const std::string cartesian = "utc,x,y,z,qw,qx,qy,qz,frame\n";
  const std::string geodetic = geodetic_header;
  for (const auto& [text, complaint] :
       {std::pair(geodetic, "no rows"),
        {geodetic + "2,0,0,0,0,0,0,0\n1,0,0,0,0,0,0,0\n", R"(track.csv:3: column "time": "1" is earlier)"},
        {geodetic + "0,0,0,0,0,0,0,0.5\n", "not a whole number"},
        {geodetic + "01:30,0,0,0,0,0,0,0\n", "not a time"},
        {cartesian + "0,7000,0,0,1,0,0,0,ecef\n", "x (km)"},
        {cartesian + "0,7e6,0,0,0,0,0,0,ecef\n", "length 0"},
        {cartesian + "0,7e6,0,0,1,0,0,0,j2000\n", "has no date"},
        {cartesian + "0,7e6,0,0,1,0,0,0,teme\n", "is no frame"},
        {"time,x,y,z,qw,qx,qy\n", "qz"}})
    EXPECT_THAT(input_error_of([&, &csv = text] { track_of(csv); }), HasSubstr(complaint));
  const Track two = track_of(geodetic + "0,0,0,0,0,0,0,0\n0,0,0,0,0,0,0,1\n");
  EXPECT_THAT(input_error_of([&] { play_track(two, parse_connect(":0"), {}, false); }), HasSubstr("port 0"));
  const net::UdpSocket viewer = net::UdpSocket::listen({});
  EXPECT_THAT(input_error_of([&] { play_track(two, to_socket("flightgear", viewer.address()), {}, false); }),
              HasSubstr("carries one"));
}

TEST(Track, OneOverThePoleKeepsToItsGreatCircleBetweenSparseRows) {
  // A degree every ten seconds, up longitude 30 and down longitude -150.
  const auto truth = [](double time) {
    const double lat = 86.5 + time / 10;
    return lat <= 90 ? std::pair(LatLon{lat, 30}, 0.0) : std::pair(LatLon{180 - lat, -150}, 180.0);
  };
  std::string text = geodetic_header;
  for (int time = 0; time <= 70; time += 10)
    text += fmt::format("{},{},{},9000,{},2,0,0\n", time, truth(time).first.lat, truth(time).first.lon,
                        truth(time).second);
  const Track track = track_of(text);
  for (const double time : {0.0, 4.0, 27.5, 33.0, 34.999, 35.0, 35.001, 38.0, 66.0}) {
    const Pose wanted = make_pose(earth, {truth(time).first, 9000}, {truth(time).second, 2, 0});
    const Pose drawn = pose_at(track, time);
    // A straight line would sag by 240 m.
    EXPECT_LT(glm::distance(drawn.position, wanted.position), 2.5) << time;
    EXPECT_LT(degrees_between(drawn.parent_from_body, wanted.parent_from_body), 1e-3) << time;
  }
}

TEST(Track, AJ2000PoseLiesWhereSiderealTimePutsIt) {
  // At noon on 1 January 2000 the sidereal time at Greenwich was 280.4606 degrees, by the IAU's 1982 formula.
  const Track track =
      track_of("utc,x (km),y (km),z (km),qw,qx,qy,qz,frame\n2000-01-01T12:00:00Z,7000,0,0,2,0,0,0,J2000\n");
  const Pose pose = pose_at(track, track.start());
  const glm::dquat turn = glm::angleAxis(glm::radians(-280.4606), glm::dvec3(0, 0, 1));
  EXPECT_LT(glm::distance(pose.position, turn * glm::dvec3(7e6, 0, 0)), 300);
  EXPECT_LT(degrees_between(pose.parent_from_body, turn), 0.005);
}

TEST(Track, IsSentInEveryProtocolToOneViewerThatListensToAll) {
  Log log([](const std::string&) {});
  std::vector<command::Command> commands(3);
  for (int index = 0; index < 3; ++index) commands[index].mutable_entity()->set_index(index);
  const auto settings = testing::from_text_format<command::Settings>(
      "connect { port: 0 } connect { protocol: PROTOCOL_FLIGHTGEAR port: 0 index: 1 } connect { protocol: "
      "PROTOCOL_DIS port: 0 }");
  Intake intake(world::World(commands, {}, log), settings, WallClock::now(), log);
  const Track track =
      track_of(std::string(geodetic_header) + "100,1,0,0,0,0,0,0\n105,1.001,2,300,270,10,-20,0\n");
  for (const LinkState& link : intake.status().links) {
    const auto began = WallClock::now();
    EXPECT_EQ(play_track(track, to_socket(link.protocol, link.address), {.speed = 100}, false), 2);
    EXPECT_GE(to_seconds(WallClock::now() - began), 0.05);
  }
  const auto world = world::advanced_to(intake.latest().snapshot, std::chrono::seconds(60), log,
                                        {world::Smoothing::smoothest});
  const Pose wanted =
      make_pose(earth, {{1.001, 2}, 300 + world->ground->planet().sea_level({1.001, 2})}, {270, 10, -20});
  for (const int id : {0, 1, 3}) {
    EXPECT_LT(glm::distance(world->entities.at(id).pose.position, wanted.position), 1e-3) << id;
    EXPECT_LT(degrees_between(world->entities.at(id).pose.parent_from_body, wanted.parent_from_body), 1e-4)
        << id;
  }
}

TEST(Track, ALoopKeepsTheHostsClockRunningUntilStopped) {
  net::UdpSocket viewer = net::UdpSocket::listen({});
  std::atomic<bool> stop = false;
  const Track track = track_of(std::string(geodetic_header) + "0,0,0,0,0,0,0,0\n1,0,0,0,0,0,0,0\n");
  const std::jthread host([&] { play_track(track, to_socket("vsap", viewer.address()), {200, true}, stop); });
  for (int step = 0; step < 5; ++step) {
    pollfd watched{viewer.descriptor(), POLLIN};
    poll(&watched, 1, 20000);
    EXPECT_EQ(vsap::decode(viewer.receive().value().bytes, {}).poses.at(0).time, step);
  }
  stop = true;
}

}  // namespace earthrise::link::track_test

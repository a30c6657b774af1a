#include <fmt/core.h>

#include <fstream>
#include <random>

#include "cigi_bench.h"
#include "core/text.h"
#include "link/capture.h"
#include "link/cigi/entities.h"
#include "link/cigi/host.h"
#include "world/articulate.h"
#include "world/views.h"

namespace earthrise::link::cigi {
namespace {

using namespace std::chrono_literals;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

constexpr const char* ownship =
    R"(entity {name: "own" index: 0 main: true model: "helicopter" pos {lat: 5 lon: 6 height: 700} datum: ENTITY_DATUM_ELLIPSOID})";

/// Each of the host's datagrams is followed by a frame.
void play(Bench& bench, const std::string& file, int port) {
  std::optional<double> first;
  read_capture(testing::shared_data("protocols") / file, [&](const Captured& datagram) {
    if (datagram.port != port) return true;
    first = first.value_or(datagram.time);
    bench.now = from_seconds(datagram.time - *first);
    bench.receive(datagram.bytes);
    bench.frame();
    return true;
  });
}

double value_of(Bench& bench, int index, const std::string& name, model::Freedom freedom) {
  const world::Entity entity = bench.entity(index);
  std::vector<double> values;
  world::values_at(entity, bench.now, values);
  for (size_t i = 0; i < values.size(); ++i) {
    if (entity.model->controls[i].name == name && entity.model->controls[i].freedom == freedom)
      return values[i];
  }
  throw std::out_of_range(name);
}

TEST(CigiCapture, TheFourFlightsEndAtTheirTruth) {
  SKIP_WITHOUT_SHARED_DATA();
  std::ifstream file(testing::shared_data("protocols/cigi/flight_truth.csv"));
  std::string last;
  for (std::string line; std::getline(file, line);) last = line;
  const std::vector<double> truth = parse_numbers(trim(last), 13).value();
  for (const std::string flight : {"33_flight_le", "33_flight_be", "40_flight_le", "40_flight_be"}) {
    Bench bench({}, "datum: DATUM_ELLIPSOID",
                R"(type {cigi: 100 entity {model: "rover"} bind {part: 1 to_part: "head"}})");
    play(bench, fmt::format("cigi/cigi{}.pcap", flight), 8004);
    EXPECT_LT(
        glm::distance(bench.entity(0).pose.position, to_planet(earth, {{truth[3], truth[4]}, truth[5]})),
        0.01);
    EXPECT_LT(
        glm::distance(bench.entity(1).pose.position, to_planet(earth, {{truth[9], truth[10]}, truth[11]})),
        0.01);
    const Attitude attitude = attitude_of(earth, bench.entity(0).pose);
    EXPECT_LT(glm::distance(glm::dvec3(attitude.roll, attitude.pitch, attitude.heading),
                            {truth[6], truth[7], truth[8]}),
              0.01);
    EXPECT_NEAR(std::remainder(value_of(bench, 1, "head", model::Freedom::yaw) - truth[12], 360), 0, 0.01);
    EXPECT_NEAR(bench.shown()->utc_at(bench.now).value().seconds,
                parse_utc("2024-06-21T17:45:00Z").value().seconds + truth[1], 0.01);
    EXPECT_EQ(bench.shown()->environment.visibility, 40000);
    EXPECT_EQ(world::place_view(*bench.shown(), 0).seat.value().second.position, glm::dvec3(2, -0.25, -1));
    const Message reply = bench.frame();
    EXPECT_EQ(reply.dialect.version, flight[0] - '0');
    EXPECT_EQ(reply.dialect.order, flight.ends_with("le") ? std::endian::little : std::endian::big);
    const auto& height = std::get<HatHotExtendedResponse>(reply.packets.at(1));
    EXPECT_NEAR(height.hat + height.hot, truth[5], 0.01);
    EXPECT_EQ(bench.counters.received, 600);
    EXPECT_THAT(bench.warnings, IsEmpty());
  }
}

TEST(CigiCapture, ThePublicOneFliesTheScenesAircraftOverSeaLevel) {
  SKIP_WITHOUT_SHARED_DATA();
  Bench bench({ownship}, "");
  play(bench, "public/cigi33_wireshark_wiki.pcap", 5125);
  EXPECT_NEAR(bench.place(0).where.lat, 1 + 1850 * 1.37e-5, 1e-9);
  EXPECT_NEAR(bench.place(0).height, 65 + Planet(BodyKind::earth).sea_level(bench.place(0).where), 1e-3);
  EXPECT_FALSE(bench.entity(0).model->meshes.empty());
  EXPECT_EQ(bench.commands, 1850);
  EXPECT_THAT(bench.warnings, IsEmpty());
}

TEST(CigiSession, StartOfFrameComesBeforeAnyHostAndThenFollowsIt) {
  Bench bench({}, "version: 4");
  EXPECT_EQ(bench.start().ig_mode, standby_mode);
  EXPECT_EQ(bench.sent.to, (net::Address{net::loopback_ip, 8005}));
  EXPECT_EQ(decode(bench.sent.bytes).dialect.version, 4);
  bench.sender.ip += 1;
  bench.control.host_frame = 76;
  bench.send();
  const StartOfFrame start = bench.start();
  EXPECT_EQ(
      std::tie(start.major_version, start.ig_mode, start.ig_frame, start.last_host_frame, start.timestamp),
      std::tuple(3, 1, 1U, 77U, 2000U));
  EXPECT_EQ(bench.sent.to, (net::Address{net::loopback_ip + 1, 8005}));
  EXPECT_THAT(testing::input_error_of([] { const Bench old({}, "version: 2"); }), HasSubstr("3.3 or 4"));
}

TEST(CigiSession, ARateSendsStartOfFrameWhateverIsDrawn) {
  Bench bench({}, R"(rate: 50 reply_ip: "127.0.0.9" reply_port: 9000)");
  bench.send();
  for (int step = 0; step < 1000; ++step) {
    bench.desk.set_time(bench.now += 1ms);
    bench.session->frame_drawn({}, bench.desk);
    EXPECT_GT(bench.session->tick(bench.desk), bench.now);
  }
  EXPECT_EQ(bench.desk.outbox.at_once.size(), 50);
  EXPECT_EQ(bench.desk.outbox.at_once.back().to, (net::Address{net::loopback_ip + 8, 9000}));
}

TEST(CigiSession, AHostThatStaysInStandbyIsToldOnce) {
  Bench bench;
  bench.control.ig_mode = standby_mode;
  for (int i = 0; i < 3; ++i) bench.send({active(1, 0, {1, 2, 3})});
  EXPECT_EQ(bench.commands, 0);
  EXPECT_THAT(bench.warnings, ElementsAre(HasSubstr("Reset/Standby")));
}

TEST(CigiSession, ADatabaseIsReadyOnceItIsDrawnAndAcknowledged) {
  Bench bench({R"(terrain {name: "a"})", R"(terrain {name: "b" number: 7})"});
  const auto answer = [&](int number, bool is_settled) {
    bench.control.database_number = number;
    bench.send();
    return bench.start(is_settled).database_number;
  };
  const std::vector answers{answer(0, true), answer(7, false), answer(0, false),
                            answer(0, true), answer(9, true),  answer(0, true),
                            answer(1, true), answer(1, true),  answer(0, true)};
  EXPECT_THAT(answers, ElementsAre(1, -7, -7, 7, -128, -128, -1, -1, 1));
  EXPECT_EQ(bench.commands, 2);
  EXPECT_EQ(Bench().start().database_number, 0);
}

TEST(CigiEntities, ChildrenRideOnTheirParentAndGoWithItUnlessTheyLetGo) {
  Bench bench({}, "datum: DATUM_ELLIPSOID index: 100");
  bench.send({active(1, 5, {0, 0, 1000}, {0, 0, 90}), child(2, 1, {10, 0, -3}), child(3, 2, {0, 1, 0}),
              child(4, 1, {}), child(5, 9, {})});
  // At 0 N 0 E, the planet's x is up, y east and z north.
  EXPECT_LT(glm::distance(bench.entity(103).pose.position, {earth.equatorial_radius + 1003, 10, -1}), 1e-6);
  EXPECT_EQ(bench.entity(101).name, "cigi-101");
  EXPECT_TRUE(bench.entity(102).model->meshes.empty());
  EXPECT_FALSE(bench.entity(105).placed);
  EXPECT_THAT(bench.warnings, ElementsAre(HasSubstr("type 5"), HasSubstr("entity 9")));

  EntityControl clear = active(1, 5, {0, 0, 1000});
  clear.alpha = 0;
  bench.send({clear});
  EXPECT_FALSE(bench.entity(103).shown());
  bench.send({active(4, 0, {1, 1, 50}), destroyed(1)});
  EXPECT_FALSE(bench.world.has_index(101) || bench.world.has_index(102) || bench.world.has_index(103));
  EXPECT_NEAR(bench.place(104).height, 50, 1e-6);
}

TEST(CigiEntities, TheScenesAircraftIsHiddenByDestructionAndRestoredByReset) {
  Bench bench({ownship, "weather {visibility: 9000}", "time {utc {seconds: 1e9} rate: 0}"});
  bench.send({active(1, 0, {1, 1, 100}), child(0, 1, {1, 0, 0}), destroyed(1)});
  EXPECT_TRUE(bench.entity(0).hidden);
  bench.send({active(0, 0, {2, 2, 200}), active(2, 0, {2, 2, 200}), RateControl{.linear = {9, 0, 0}},
              ComponentControl{11, 0, 0, 1}, Atmosphere{.visibility = 500}, ViewControl{},
              CelestialSphere{.ephemeris_enable = true, .date_time_valid = true, .date = 1022020}});
  bench.send({ShortArticulatedPart{0, {1}, {4}, {false}, {40}}});
  EXPECT_TRUE(bench.entity(0).shown() && bench.entity(0).circuits.landing &&
              bench.entity(0).articulation.hidden);
  EXPECT_EQ(bench.shown()->utc_at(bench.now), Utc{parse_utc("2020-01-02").value().seconds + 0.02});

  bench.control.ig_mode = standby_mode;
  bench.send();
  bench.now += 1s;
  EXPECT_LT(glm::distance(bench.entity(0).pose.position, to_planet(earth, {{5, 6}, 700})), 1e-6);
  EXPECT_FALSE(bench.entity(0).hidden || bench.entity(0).circuits.landing ||
               bench.entity(0).articulation.hidden || bench.world.has_index(2));
  EXPECT_EQ(bench.shown()->environment.visibility, 9000);
  EXPECT_EQ(bench.shown()->utc_at(bench.now), Utc{1e9});
  EXPECT_FALSE(world::place_view(*bench.shown(), 0).seat);
  EXPECT_THAT(bench.warnings, IsEmpty());
}

TEST(CigiEntities, AnOvertakenMessageMovesNothingButARestartedHostDoes) {
  Bench bench;
  bench.control.host_frame = 500;
  const Datagram late = bench.message_of({active(0, 0, {1, 0, 0})});
  bench.send({active(0, 0, {2, 0, 0})});
  bench.receive(late);
  EXPECT_NEAR(bench.place(0).where.lat, 2, 1e-9);
  EXPECT_EQ(bench.counters.stale, 1);
  bench.control.host_frame = bench.control.timestamp = 0;
  bench.send({active(0, 0, {3, 0, 0})});
  EXPECT_NEAR(bench.place(0).where.lat, 3, 1e-9);
}

TEST(CigiEntities, AnOvertakenMessageDoesNotBringBackWhatWasDestroyed) {
  Bench bench;
  bench.send({active(7, 0, {1, 0, 0})});
  const Datagram late = bench.message_of({active(7, 0, {1, 0, 0})});
  ASSERT_TRUE(bench.world.has_index(7));
  bench.send({EntityControl{.entity_id = 7, .entity_state = 2}});
  bench.receive(late);
  EXPECT_FALSE(bench.world.has_index(7));
}

TEST(CigiEntities, MotionIsCarriedOnAcrossAWrapOfTheTimestamp) {
  Bench bench;
  bench.control.timestamp = UINT32_MAX - 41'000;
  for (int step = 1; step <= 21; ++step) bench.send({active(0, 0, {0, 0, step})});
  const auto ahead = world::advanced_to(bench.world.snapshot(), bench.now + 10ms, bench.log,
                                        {world::Smoothing::lowest_latency});
  EXPECT_NEAR(ahead->entities[0].pose.position.x - earth.equatorial_radius, 21.5, 1e-3);
}

TEST(CigiEntities, AThrownObjectFallsAlongAParabolaInEitherVersion) {
  for (const int version : {3, 4}) {
    Bench bench;
    bench.dialect.version = version;
    bench.send({active(1, 0, {0, 0, 1000}, {0, 0, 90}),
                EntityPosition{.entity_id = 1, .angles = {0, 0, 90}, .at = {0, 0, 1000}},
                Trajectory{1, {0, 0, 10}}, AccelerationControl{.entity_id = 1, .linear = {0, 0, 10}},
                RateControl{1, 0, false, true, {20, 0, 0}, {30, 0, 0}}});
    bench.now += 2s;
    EXPECT_LT(glm::distance(bench.entity(1).pose.position, {earth.equatorial_radius + 980, 40, 0}), 1e-3);
    EXPECT_NEAR(attitude_of(earth, bench.entity(1).pose).roll, 60, 1e-6);
  }
}

TEST(CigiControls, PartsAndComponentsFollowTheirBindingsAndRepeatsCostNothing) {
  Bench bench(
      {R"(light {name: "edge" pos {lat: 1} intensity: 100})"}, R"(bind {component: 3 to_light: "edge"})",
      R"(type {cigi: 7 entity {model: "rover" light {name: "lamp" intensity: 5}} bind {part: 9 to_part: "head"}
                 bind {part: 8 to_part: "antenna"} bind {part: 7 to_channel: CHANNEL_RUDDER} bind {component: 40 to_light: "lamp"}})");
  const std::vector<Packet> state{
      child(2, 1, {1, 2, 3}),
      ArticulatedPart{1, 9, true, {true, true, true, true, true, true}, {0, 0, 0, 30, -10, 0}},
      ShortArticulatedPart{1, {7}, {4}, {true}, {-0.5}},
      RateControl{1, 8, true, false, {}, {0, 0, 20}},
      RateControl{.entity_id = 1, .linear = {1, 0, 0}},
      ComponentControl{40, 1, 0, 0},
      ComponentControl{2, 1, 0, 2, {std::bit_cast<uint32_t>(0.25F)}},
      ComponentControl{3, 0, 13, 1, {3}},
      Atmosphere{.visibility = 500},
      ViewControl{.entity_id = 1},
      CelestialSphere{.ephemeris_enable = true, .date_time_valid = true, .date = 1022020}};
  bench.send({active(1, 7, {1, 1, 1})});
  bench.send(state);
  bench.frame();
  const int commands = bench.commands;
  for (int i = 0; i < 50; ++i) bench.send(state);
  EXPECT_EQ(bench.commands, commands);
  EXPECT_EQ(value_of(bench, 1, "head", model::Freedom::pitch), -10);
  EXPECT_NEAR(value_of(bench, 1, "antenna", model::Freedom::yaw), 20, 1e-9);
  EXPECT_EQ(world::setting_of(bench.entity(1), model::Channel::rudder), -0.5);
  EXPECT_EQ(world::setting_of(bench.entity(1), model::Channel::flaps), 0.25);
  EXPECT_EQ(bench.entity(1).lights->at(0).level, 0);
  EXPECT_FLOAT_EQ(bench.shown()->lights->at(0).level, 0.1F);
  EXPECT_THAT(bench.warnings, IsEmpty());
  bench.control.ig_mode = standby_mode;
  bench.send();
  EXPECT_EQ(bench.shown()->lights->at(0).level, 1);
}

TEST(CigiControls, AnAnimationThatPlaysOnceReportsItsEndOnce) {
  const testing::TempDir folder;
  const std::array<float, 11> numbers{0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 2};
  folder.write("a.bin", {reinterpret_cast<const char*>(numbers.data()), sizeof numbers});
  const auto file = folder.write(
      "a.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}], "buffers": [{"uri": "a.bin", "byteLength": 44}],
    "bufferViews": [{"buffer": 0, "byteLength": 44}], "accessors": [
      {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 0]},
      {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 2, "type": "SCALAR", "min": [0], "max": [2]},
      {"bufferView": 0, "componentType": 5126, "count": 2, "type": "VEC3"}], "animations": [{"name": "slide",
      "samplers": [{"input": 1, "output": 2}], "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}]})");
  for (const int version : {3, 4}) {
    Bench bench({}, "", fmt::format(R"(type {{entity {{model: "{}"}}}})", file.string()));
    bench.dialect.version = version;
    EntityControl backward = active(1, 1, {1, 1, 1});
    backward.animation_state = 2;
    backward.animation_direction = true;
    bench.send({backward,
                AnimationControl{.animation_state = true, .frame_reset = true, .entity_id = 1, .speed = -1}});
    bench.frame();
    std::vector<int> stops;
    for (int step = 1; step < 150; ++step) {
      bench.send({backward});
      if (step == 25) {
        EXPECT_NEAR(value_of(bench, 1, "slide", model::Freedom::value), 1.5, 1e-9);
      }
      if (!bench.responses<AnimationStop>().empty()) stops.push_back(step);
    }
    EXPECT_THAT(stops, ElementsAre(100));
  }
}

TEST(CigiSurroundings, ViewsSitInTheirGroupsAndWeatherIsKept) {
  Bench bench({}, "");
  bench.send(
      {active(3, 0, {1, 1, 1}),
       ViewDefinition{.view_id = 5,
                      .group_id = 2,
                      .left_enable = true,
                      .right_enable = true,
                      .top_enable = true,
                      .bottom_enable = true,
                      .left = -45,
                      .right = 10,
                      .top = 20,
                      .bottom = -20},
       ViewControl{0, 2, 3, {true, false, false, true}, {4, 9, 9, 90}}, ViewControl{5, 0, 0, {true}, {1}},
       Weather{.layer_id = 2, .weather_enable = true, .coverage = 75, .base_elevation = 900},
       Weather{.layer_id = 3, .scope = 1}, MaritimeSurface{.surface_enable = true, .surface_height = 1.5},
       Wave{.wave_id = 1, .wave_enable = true, .height = 2}});
  const world::PlacedView view = world::place_view(*bench.shown(), 5);
  EXPECT_LT(glm::distance(view.seat.value().second.position, {4, 1, 0}), 1e-9);
  EXPECT_NEAR(view.frustum.value().left, -1, 1e-9);
  const command::Weather& weather = *bench.world.state().environment.weather;
  ASSERT_EQ(weather.layer_size(), 1);
  EXPECT_EQ(std::tuple(weather.layer(0).coverage(), weather.layer(0).base(), weather.sea().tide(),
                       weather.sea().wave(0).height()),
            std::tuple(0.75, 900, 1.5, 2));
  EXPECT_THAT(bench.warnings, ElementsAre(HasSubstr("region")));
}

TEST(CigiHost, ATrackOfManyAircraftArrivesUpToTheLimit) {
  for (const std::string version : {"3.3", "4"}) {
    Bench bench({}, "datum: DATUM_ELLIPSOID", R"(type {entity {model: "none"}})");
    std::vector<command::HostPose> poses(most_host_entities + 1, {0, 1.7e9, 10, 200, 300, -90, 5, 0});
    for (int i = 0; i < std::ssize(poses); ++i) poses[i].index = i;
    for (const Datagram& datagram : host_encoder(parsed<command::Connect>("version: " + version))(poses)) {
      EXPECT_LE(datagram.size(), largest_message);
      EXPECT_EQ(decode(datagram).dialect.version, version[0] - '0');
      bench.receive(datagram);
    }
    EXPECT_EQ(bench.world.state().entities.size(), most_host_entities);
    EXPECT_NEAR(bench.place(4000).where.lon, -160, 1e-9);
    EXPECT_NEAR(attitude_of(earth, bench.entity(4000).pose).heading, 270, 1e-6);
    EXPECT_THAT(bench.warnings, ::testing::Contains(HasSubstr("more than 4096 entities")));
  }
}

TEST(CigiSession, MutatedMessagesLeaveASoundWorldThatResetClears) {
  Bench bench({ownship, R"(entity {name: "load" index: 3 model: "rover" parent: "own" parent_part: "hook"})"},
              "datum: DATUM_ELLIPSOID", R"(type {entity {model: "rover"}})");
  const glm::dvec3 load = bench.entity(3).pose.position;
  std::mt19937 random(5);
  for (int round = 0; round < 3000; ++round) {
    const int a = static_cast<int>(random() % 5);
    const int b = static_cast<int>(random() % 5);
    std::vector<Packet> packets{
        active(a, 1, {5, 6, 100}),
        child(a, b, {1, 2, 3}),
        destroyed(b),
        EntityPosition{false, 1, a, b, {}, {5, 6, 7}},
        EntityPosition{true, 0, a, b},
        ConformalClampedEntity{a, 1, 2, 3},
        ComponentControl{b, a, 0, 2, {0x3F000000}},
        ArticulatedPart{a, b, true, {true, true, true, true}, {1, 2, 3, 4}},
        RateControl{a, b, b == 1, b == 2, {1, 2, 3}, {4, 5, 6}},
        Trajectory{a, {1, 2, 3}, 1, 9},
        AccelerationControl{a, 0, false, true, {1, 2, 3}, {1, 2, 3}},
        AnimationControl{true, true, false, false, 0, a},
        CelestialSphere{.date_time_valid = true, .date = 1022020},
        Atmosphere{},
        Weather{},
        Wave{},
        ViewControl{a, b, a, {true}, {1}},
        ViewDefinition{.view_id = a, .left_enable = true, .left = -9},
        HatHotRequest{a, 2, b, a, true, {1, 1, 1}},
        LosSegmentRequest{.request_id = a, .request_type = true, .source = {5, 6, 900}, .dest = {5, 6, -9}},
        PositionRequest{a, 1, b, 1, true},
        LosVectorRequest{.entity_id = a, .source_system = true, .elevation = -45, .max_range = 1000},
        CollisionSegmentDefinition{a, b, true, {}, {0, 0, 9}},
        CollisionVolumeDefinition{a, b, true, b == 1, {}, {}, 1, 2, 3}};
    std::get<EntityControl>(packets[0]).collision_enable = true;
    std::shuffle(packets.begin(), packets.end(), random);
    packets.resize(8);
    bench.dialect = {3 + round % 2, round % 4 < 2 ? std::endian::big : std::endian::little};
    Datagram bytes = bench.message_of(packets);
    for (int flips = round % 7; flips > 0; --flips)
      bytes[random() % bytes.size()] = static_cast<std::byte>(random());
    bench.now += 20ms;
    bench.receive(bytes);
    const Message reply = bench.frame();
    ASSERT_TRUE(reply.flaw == Flaw::none && reply.not_finite == 0) << round;
    for (const auto shown = bench.shown(); const world::Entity& entity : shown->entities)
      ASSERT_TRUE(!entity.placed || std::isfinite(glm::length(entity.pose.position) +
                                                  glm::length(entity.pose.parent_from_body)))
          << round;
  }
  EXPECT_GT(bench.commands, 5000);
  EXPECT_LT(bench.warnings.size(), 70);
  bench.now += 1s;
  bench.control.ig_mode = standby_mode;
  bench.send();
  EXPECT_EQ(std::ranges::count(bench.world.state().entities, false, &world::Entity::is_removed), 2);
  EXPECT_LT(glm::distance(bench.entity(3).pose.position, load), 1e-6);
}

}  // namespace
}  // namespace earthrise::link::cigi

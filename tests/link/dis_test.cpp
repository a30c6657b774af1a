#include <nlohmann/json.hpp>
#include <random>

#include "core/csv.h"
#include "core/files.h"
#include "link/dis/codec.h"
#include "support/hosting.h"

namespace earthrise::link::dis::test {

using Json = nlohmann::json;
using testing::degrees_between;
using ::testing::HasSubstr;
using testing::Hosting;

constexpr const char* listening = "connect { protocol: PROTOCOL_DIS }";

std::filesystem::path sample(const std::string& name) { return testing::shared_data("protocols") / name; }
Json json_in(const std::string& name) { return Json::parse(read_file(sample(name))); }
glm::dvec3 vector_of(const Json& json) {
  return {json[0].get<double>(), json[1].get<double>(), json[2].get<double>()};
}

std::vector<std::vector<std::byte>> datagrams_in(const std::string& name) {
  std::vector<std::vector<std::byte>> all;
  read_capture(sample(name), [&](const Captured& each) {
    all.emplace_back(each.bytes.begin(), each.bytes.end());
    return true;
  });
  return all;
}

EntityState flying(uint16_t number, uint32_t timestamp = 0) {
  return {.timestamp = timestamp,
          .id = {1, 1, number},
          .type = {1, 2, 225, 1},
          .velocity = {0, 100, 0},
          .location = {6.38e6, 0, 0},
          .algorithm = 2};
}

size_t count_entities(const Hosting& host) {
  return std::ranges::count(host.world.state().entities, false, &world::Entity::is_removed);
}

void expect_as_in(const EntityState& state, const Json& given) {
  EXPECT_EQ(Json({state.version, state.exercise, state.timestamp & 1, state.timestamp >> 1, state.id,
                  state.force, state.type, state.appearance, state.algorithm, state.marking}),
            Json({given["version"], given["exercise"], given["timestamp_absolute"], given["timestamp_units"],
                  given["entity_id"], given["force"], given["entity_type"], given["appearance"],
                  given["dr_algorithm"], given["marking"]}));
  for (const auto& [name, value] : {std::pair("velocity", state.velocity),
                                    {"location", state.location},
                                    {"orientation", state.orientation},
                                    {"acceleration", state.acceleration},
                                    {"angular_velocity", state.turn}})
    EXPECT_EQ(value, vector_of(given[name])) << name;
  std::vector<Articulated> parts;
  for (const Json& record : given["records"]) {
    const uint32_t kind = record["parameter_type"];
    if (record["record_type"] == 0) parts.push_back({kind - kind % 32, kind % 32, record["value"]});
  }
  EXPECT_TRUE(state.parts == parts);
}

TEST(Dis, EveryVectorDecodesToItsJsonAndEncodesBack) {
  SKIP_WITHOUT_SHARED_DATA();
  for (const auto& [capture, truth, count] : {std::tuple("kdis_entity_state", "kdis_entity_state", 26),
                                              {"kdis_c172_takeoff_v7", "kdis_c172_takeoff_v7", 29},
                                              {"opendis_js_entity_state_v6", "kdis_entity_state", 9}}) {
    const auto datagrams = datagrams_in(fmt::format("dis/{}.pcap", capture));
    const Json given = json_in(fmt::format("dis/{}.json", truth))["pdus"];
    for (int i = 0; i < count; ++i) {
      SCOPED_TRACE(fmt::format("{} {}", capture, i));
      const EntityState state = decode(datagrams.at(i)).states.at(0);
      expect_as_in(state, given.at(i));
      expect_as_in(decode(encode(state)).states.at(0), given.at(i));
    }
  }
}

TEST(Dis, OrientationsBecomeTheLocalAttitudesThatKdisWasGiven) {
  SKIP_WITHOUT_SHARED_DATA();
  std::istringstream lines(read_file(sample("dis/orientation_vectors.csv")));
  std::string line;
  std::getline(lines, line);
  int rows = 0;
  for (; std::getline(lines, line); ++rows) {
    const Json n = Json::parse('[' + line + ']');
    Hosting host(listening, {});
    host.take(encode({.id = {1, 1, 1},
                      .location = {n[6].get<double>(), n[7].get<double>(), n[8].get<double>()},
                      .orientation = {n[9].get<double>(), n[10].get<double>(), n[11].get<double>()}}),
              0);
    const Pose truth = make_pose(earth, {{n[0], n[1]}, n[2]}, {n[3], n[4], n[5]});
    const Pose drawn = host.drawn("dis-1.1.1", 0).pose;
    EXPECT_LT(glm::distance(drawn.position, truth.position), 1e-3) << line;
    EXPECT_LT(degrees_between(drawn.parent_from_body, truth.parent_from_body), 1e-4) << line;
  }
  EXPECT_EQ(rows, 8);
}

TEST(Dis, DeadReckoningAgreesWithTheVectorsOfAllNineAlgorithms) {
  SKIP_WITHOUT_SHARED_DATA();
  const Json cases = json_in("dis/dead_reckoning_vectors.json")["cases"];
  ASSERT_EQ(cases.size(), 36);
  Hosting host(listening, {});
  uint16_t number = 0;
  for (const Json& each : cases) {
    host.take(encode({.id = {1, 1, ++number},
                      .velocity = vector_of(each["velocity"]),
                      .location = vector_of(each["location"]),
                      .orientation = vector_of(each["orientation"]),
                      .algorithm = each["algorithm"],
                      .acceleration = vector_of(each["acceleration"]),
                      .turn = vector_of(each["angular_velocity"])}),
              0);
    // An outside library's result, unless both stray from the formulas.
    const Json& truth = each["open_dis_java"]["agrees"]
                            ? each["open_dis_java"]
                            : (each["kdis"]["agrees"] ? each["kdis"] : each["formula"]);
    const Pose drawn = host.drawn(fmt::format("dis-1.1.{}", number), each["dt_s"]).pose;
    const glm::dvec3 angles = glm::degrees(vector_of(truth["orientation"]));
    EXPECT_LT(glm::distance(drawn.position, vector_of(truth["location"])), 1e-3) << each["algorithm"];
    EXPECT_LT(degrees_between(drawn.parent_from_body, ned_from_body({angles.x, angles.y, angles.z})), 1e-3)
        << each["algorithm"];
  }
}

TEST(Dis, TheTakeOffStaysWithinItsSendersThresholdAcrossTheHourAndThenGoes) {
  SKIP_WITHOUT_SHARED_DATA();
  std::istringstream text(read_file(sample("flightgear/jsbsim_c172_takeoff_truth.csv")));
  csv::Reader truth(text, "truth",
                    {{{"time"}, csv::Quantity::time},
                     {{"ecef_x"}, csv::Quantity::length},
                     {{"ecef_y"}, csv::Quantity::length},
                     {{"ecef_z"}, csv::Quantity::length}});
  const Json given = json_in("dis/kdis_c172_takeoff_v7.json")["pdus"];
  const auto datagrams = datagrams_in("dis/kdis_c172_takeoff_v7.pcap");
  Hosting host(listening, {});
  size_t next = 0;
  double worst = 0;
  for (int row = 0; row < 1800 && truth.next_row(); ++row) {
    if (given[next]["truth_row"] == row) host.take(datagrams[next++], truth.number(0));
    worst = std::max(worst, glm::distance(host.drawn("dis-1.1.1", truth.number(0)).pose.position,
                                          {truth.number(1), truth.number(2), truth.number(3)}));
  }
  EXPECT_NEAR(worst, 0.95, 0.06);
  host.take(datagrams.at(next), 60);
  EXPECT_EQ(count_entities(host), 0);
  EXPECT_EQ(host.counters.stale, 0);
}

TEST(Dis, ThePublicCapturesPlay) {
  SKIP_WITHOUT_SHARED_DATA();
  for (const auto& [name, states] :
       {std::pair("bundled_wireshark_wiki", 20), {"vrforces_helicopters", 462}, {"opendis_samples", 6}}) {
    const std::string capture = fmt::format("public/dis_{}.pcap", name);
    size_t decoded = 0;
    for (const auto& datagram : datagrams_in(capture)) {
      decoded += decode(datagram).states.size();
      EXPECT_EQ(recognise(datagram), Recognised{command::PROTOCOL_DIS});
    }
    EXPECT_EQ(decoded, states) << name;
    Hosting host(listening, {});
    std::set<std::string> met;
    host.play(sample(capture), [&](double) {
      for (const world::Entity& entity : host.world.state().entities) met.insert(entity.name);
    });
    met.erase("");
    EXPECT_EQ(host.counters.rejected, 0) << name << ::testing::PrintToString(host.warnings);
    EXPECT_THAT(met.size(), states == 462 ? ::testing::Matcher<size_t>(22) : ::testing::Gt(1)) << name;
  }
}

TEST(Dis, ANewPathIsEasedOntoAndAnOvertakenPduIsIgnored) {
  Hosting host(listening, {});
  host.take(encode(flying(1, UINT32_MAX - 1000)), 0);
  EntityState corrected = flying(1, 5000);
  corrected.location += glm::dvec3(0, 100, 2);
  host.take(encode(corrected), 1);
  host.take(encode(flying(1, UINT32_MAX - 10)), 1);
  const auto aside = [&](double time) {
    return host.drawn("dis-1.1.1", time, world::Smoothing::lowest_latency).pose.position.z;
  };
  EXPECT_NEAR(aside(1), 0, 1e-6);
  EXPECT_NEAR(aside(1.15), 1, 1e-6);
  EXPECT_NEAR(aside(1.3), 2, 1e-6);
  EXPECT_EQ(host.counters.stale, 1);
}

TEST(Dis, EntitiesTimeOutByTheirKindAndTheScenesOwnAreOnlyHidden) {
  Hosting host("connect { protocol: PROTOCOL_DIS exercise: 1 }",
               {"entity { name: 'dis-1.1.3' model: 'lander' }"});
  EntityState parked = flying(2);
  parked.type[1] = 1;
  EntityState foreign = flying(4);
  foreign.exercise = 2;
  for (const EntityState& state : {flying(1), parked, flying(3), foreign}) host.take(encode(state), 0);
  host.wait_until(11.9);
  EXPECT_EQ(count_entities(host), 3);
  host.wait_until(12.1);
  EXPECT_EQ(host.world.named("dis-1.1.1"), nullptr);
  EXPECT_FALSE(host.drawn("dis-1.1.3", 13).shown());
  host.take(encode(flying(3)), 140);
  host.wait_until(144.1);
  EXPECT_EQ(count_entities(host), 1);
  EXPECT_TRUE(host.drawn("dis-1.1.3", 145).shown());
}

TEST(Dis, TheLongestTypeChoosesTheModelAndItsPartsMove) {
  Hosting host(
      R"(connect { protocol: PROTOCOL_DIS } type { dis: '1.2.225' entity { model: 'helicopter' } bind { part: 4096 to_part: '#1' } }
                  type { dis: '1.2' entity { model: 'none' } })",
      {});
  EntityState state = flying(1);
  state.appearance = 1 << 12;
  state.parts = {{3072, 1, 0.25}, {1120, 13, glm::radians(5.0F)}, {4096, 1, 0.25}, {4096, 2, 0.125}};
  host.take(encode(state), 0);
  host.world.wait_for_models();
  const world::Entity entity = host.drawn("dis-1.1.1", 0);
  EXPECT_EQ(entity.articulation.channels[0], 0.25);
  EXPECT_FLOAT_EQ(entity.articulation.channels[2].value_or(0), 0.2);
  EXPECT_TRUE(entity.circuits.landing && !entity.circuits.navigation);
  std::vector<double> values;
  world::values_at(entity, std::chrono::seconds(2), values);
  EXPECT_EQ(values.at(0), 0.5);
  EXPECT_THAT(host.warnings, ::testing::IsEmpty());
  EXPECT_THAT(
      testing::input_error_of([] { Hosting("connect { protocol: PROTOCOL_DIS } type { dis: '1.x' }"); }),
      HasSubstr("is not a type"));
}

TEST(Dis, AClampedTypeStaysOnOurGroundWhateverHeightItsHostGives) {
  Hosting host("connect { protocol: PROTOCOL_DIS } type { entity { model: 'none' clamp: CLAMP_CONFORMAL } }",
               {});
  EntityState climbing = flying(1);
  climbing.velocity = {20, 10, 0};
  host.take(encode(climbing), 0);
  // The geoid's height at 0 N, 0 E.
  EXPECT_NEAR(to_geodetic(earth, host.drawn("dis-1.1.1", 5).pose.position).height, 17.16, 0.01);
}

TEST(Dis, NoDatagramMakesAnImpossiblePoseOrMoreEntitiesThanTheLimit) {
  Hosting host("connect { protocol: PROTOCOL_DIS } type { entity { model: 'none' } }", {});
  std::mt19937 random(7);
  for (int round = 0; round < 28'000; ++round) {
    EntityState state = flying(round);
    state.algorithm = round % 10;
    state.parts = {{3072, 1, 1}};
    std::vector<std::byte> bytes = encode(state);
    for (int change = 0; change < round % 4; ++change)
      bytes[random() % bytes.size()] = static_cast<std::byte>(random());
    if (round % 50 == 0) bytes.resize(random() % 300);
    host.take(bytes, round * 1e-5);
  }
  EXPECT_EQ(count_entities(host), world::most_entities);
  EXPECT_GT(host.counters.malformed, 100);
  const auto later = world::advanced_to(host.world.snapshot(), std::chrono::seconds(10), host.log,
                                        {world::Smoothing::lowest_latency});
  for (const world::Entity& entity : later->entities)
    ASSERT_LT(glm::length(entity.pose.position) + glm::length(entity.pose.parent_from_body), 3e9)
        << entity.name;
  EXPECT_LT(host.warnings.size(), 30);
}

}  // namespace earthrise::link::dis::test

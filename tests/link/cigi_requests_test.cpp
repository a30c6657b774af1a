#include <fmt/format.h>

#include <cstdlib>
#include <fstream>

#include "cigi_bench.h"
#include "link/cigi/overlap.h"
#include "link/cigi/requests.h"
#include "support/rasters.h"

namespace earthrise::link::cigi {
namespace {

/// Ground about 0 N 0 E that is 500 m over the ellipsoid there, and rises 1 in 10 to the east.
class CigiRequests : public ::testing::Test {
 protected:
  static constexpr double metres_per_degree = 111319.49;
  static constexpr double slope = 5.7106;

  testing::TempDir folder;
  std::filesystem::path dem = testing::write_dem(
      folder / "ramp.tif", {.width = 64, .height = 64, .bounds = {-0.03, -0.03, 0.03, 0.03}},
      [](double lon, double /*lat*/) { return 500 + lon * metres_per_degree / 10; });
  std::string terrain =
      fmt::format(R"(terrain {{elevation {{src: "{}" datum: DATUM_ELLIPSOID}}}})", dem.string());
  Bench bench{{terrain},
              "datum: DATUM_ELLIPSOID",
              R"(type {cigi: 1 entity {model: "airliner"} bind {part: 1 to_part: "rudder"}})"};
};

EntityControl colliding(EntityControl control) {
  control.collision_enable = true;
  return control;
}

TEST_F(CigiRequests, HeightsAreOfTheGroundUnderAPlaceOrAnEntitysPoint) {
  bench.send({active(1, 0, {0, 0, 800}, {0, 0, 90})});
  EXPECT_NEAR(bench.ask<HatHotResponse>(HatHotRequest{.at = {0, 0, 650}}).height, 150, 0.01);
  const auto under = bench.ask<HatHotExtendedResponse>(HatHotRequest{7, 2, 0, 1, true, {100, 0, 20}});
  EXPECT_EQ(std::tuple(under.request_id, under.valid, under.host_frame_lsn), std::tuple(7, true, 3));
  EXPECT_NEAR(under.hot, 510, 0.01);
  EXPECT_NEAR(under.hat, 270, 0.01);
  EXPECT_NEAR(under.normal_azimuth, -90, 0.01);
  EXPECT_NEAR(under.normal_elevation, 90 - slope, 0.01);
  EXPECT_FALSE(bench.ask<HatHotResponse>(HatHotRequest{.at = {40, 40, 0}}).valid);
  EXPECT_FALSE(bench.ask<HatHotResponse>(HatHotRequest{.entity_id = 9, .coordinate_system = true}).valid);
  // EGM96 is 17.16 m over the ellipsoid here.
  EXPECT_NEAR(Bench({terrain}, "").ask<HatHotResponse>(HatHotRequest{.request_type = 1}).height, 500 - 17.16,
              0.02);
}

TEST_F(CigiRequests, AClampedEntityStandsOnTheSlope) {
  EntityControl level = active(1, 0, {0, 0, 2});
  level.clamp = 1;
  bench.send({level, active(2, 0, {0, 0, 900}), ConformalClampedEntity{2, 90, 0, 0}});
  EXPECT_NEAR(bench.place(1).height, 502, 0.01);
  EXPECT_NEAR(bench.place(2).height, 500, 0.01);
  EXPECT_NEAR(attitude_of(earth, bench.entity(2).pose).pitch, slope, 0.01);
}

TEST_F(CigiRequests, LinesOfSightMeetTheGroundAndOtherEntities) {
  bench.send({active(1, 1, {0, 0, 600}, {0, 0, 90}), active(2, 1, {0, 0, 700})});
  const auto ahead = bench.ask<LosExtendedResponse>(LosVectorRequest{
      .entity_id = 1, .request_type = true, .source_system = true, .min_range = 50, .max_range = 2000});
  // The planet's curve takes the ground 8 cm down at that range.
  EXPECT_NEAR(ahead.range, 1000.9, 0.1);
  EXPECT_NEAR(ahead.at.z, 600.08, 0.01);
  EXPECT_TRUE(ahead.valid && ahead.range_valid && !ahead.entity_valid);
  EXPECT_FALSE(
      bench.ask<LosResponse>(LosVectorRequest{.azimuth = -90, .max_range = 2000, .source = {0, 0, 550}})
          .valid);
  EXPECT_TRUE(
      bench.ask<LosResponse>(LosSegmentRequest{.source = {0, 0, 550}, .dest = {0.01, 0, 550}}).visible);

  const auto above = bench.ask<LosExtendedResponse>(LosSegmentRequest{.source_entity_id = 1,
                                                                      .dest_entity_id = 2,
                                                                      .request_type = true,
                                                                      .source_system = true,
                                                                      .dest_system = true,
                                                                      .response_system = true,
                                                                      .dest_entity_valid = true});
  EXPECT_TRUE(above.valid && above.entity_valid && !above.visible && above.entity_id == 2);
  EXPECT_NEAR(above.range, 98, 1);
  EXPECT_LT(glm::distance(above.at, {0, 0, 100 - above.range}), 1e-3);
}

TEST_F(CigiRequests, PositionsAreGivenInTheSystemAskedFor) {
  bench.send({active(1, 1, {0, 0, 600}, {0, 0, 90}), child(2, 1, {0, 0, -5}, {0, 0, 10}),
              ShortArticulatedPart{1, {1}, {4}, {true}, {12}},
              ViewControl{0, 3, 1, {false, false, true}, {0, 0, -7}},
              ViewDefinition{.view_id = 4, .group_id = 3}});
  bench.frame();
  const auto geodetic = bench.ask<PositionResponse>(PositionRequest{2});
  EXPECT_NEAR(geodetic.at.z, 605, 1e-6);
  EXPECT_NEAR(geodetic.angles.z, 100, 1e-4);
  EXPECT_NEAR(bench.ask<PositionResponse>(PositionRequest{2, 0, 0, 1}).at.z, -5, 1e-6);
  EXPECT_EQ(bench.ask<PositionResponse>(PositionRequest{1, 1, 1, 2}).angles.z, 12);
  EXPECT_LT(bench.ask<PositionResponse>(PositionRequest{1, 1, 1, 1}).at.x, -15);
  EXPECT_NEAR(bench.ask<PositionResponse>(PositionRequest{4, 0, 2}).at.z, 607, 1e-6);
  EXPECT_NEAR(bench.ask<PositionResponse>(PositionRequest{3, 0, 3}).at.z, 607, 1e-6);
}

TEST_F(CigiRequests, APeriodicRequestLastsUntilItIsEndedAndNeverPilesUp) {
  const auto count = [&] {
    size_t sum = 0;
    for (int i = 0; i < 9; ++i) sum += bench.responses<HatHotResponse>().size();
    return sum;
  };
  bench.send({active(1, 0, {0, 0, 600}), HatHotRequest{1, 0, 3, 1, true}});
  EXPECT_EQ(count(), 3);
  bench.send({HatHotRequest{1, 0, 0, 1, true}});
  EXPECT_EQ(count(), 1);
  bench.send({HatHotRequest{1, 0, 1, 1, true}});
  for (int i = 0; i < 100; ++i) {
    bench.send();
    bench.session->frame_drawn({}, bench.desk);
  }
  EXPECT_EQ(bench.desk.outbox.questions.size(), 2);
  bench.desk.outbox = {};
  EXPECT_EQ(count(), 8);
  bench.send({destroyed(1)});
  EXPECT_EQ(count(), 0);
}

TEST_F(CigiRequests, ResponsesBeyondOneDatagramFollowInTheNext) {
  bench.send(std::vector<Packet>(most_requests + 1, HatHotRequest{.request_type = 2}));
  EXPECT_EQ(bench.counters.refused, 1);
  size_t count = 0;
  for (int i = 0; i < 4; ++i) {
    count += bench.responses<HatHotExtendedResponse>().size();
    EXPECT_LE(bench.sent.bytes.size(), largest_message);
  }
  EXPECT_EQ(count, most_requests);
}

TEST_F(CigiRequests, OnlyEntitiesThatAskForCollisionsReportThem) {
  bench.send({active(1, 0, {0, 0, 502}), active(2, 0, {0, 0, 505}),
              CollisionSegmentDefinition{1, 4, true, {}, {0, 0, 3}},
              CollisionVolumeDefinition{1, 5, true, false, {}, {}, 1},
              CollisionVolumeDefinition{2, 6, true, true, {}, {}, 4.2, 1, 1}});
  EXPECT_EQ(bench.frame().packets.size(), 1);
  bench.send({colliding(active(1, 0, {0, 0, 502}))});
  const Message touching = bench.frame();
  ASSERT_EQ(touching.packets.size(), 3);
  EXPECT_NEAR(std::get<CollisionSegmentNotification>(touching.packets[1]).distance, 2, 0.01);
  EXPECT_EQ(std::get<CollisionVolumeNotification>(touching.packets[2]).contacted_volume_id, 6);
  bench.send({colliding(active(1, 0, {0, 0, 508.2}))});
  EXPECT_EQ(bench.frame().packets.size(), 1);
}

TEST(CigiOverlap, BoxesThatMeetEdgeToEdgePartAtTheSumOfTheirDiagonals) {
  const BoxOrBall upright{{{}, ned_from_body({45, 0, 0})}, glm::dvec3(1)};
  const auto lying_at = [](double x) {
    return BoxOrBall{{{x, 0, 0}, ned_from_body({0, 45, 0})}, glm::dvec3(1)};
  };
  EXPECT_TRUE(overlap(upright, lying_at(2 * std::sqrt(2) - 0.01)));
  EXPECT_FALSE(overlap(upright, lying_at(2 * std::sqrt(2) + 0.01)));
  EXPECT_TRUE(overlap({{{0, 2.4, 0}}, {}, 1}, upright));
  EXPECT_FALSE(overlap({{{0, 2.43, 0}}, {}, 1}, upright));
}

TEST_F(CigiRequests, WiresharkReadsEveryKindOfReplyAsWeMeantIt) {
  if (std::system("command -v tshark text2pcap >/dev/null") != 0) GTEST_SKIP() << "needs tshark";
  std::string dump;
  for (const std::endian order : {std::endian::little, std::endian::big}) {
    Bench each({terrain});
    each.dialect.order = order;
    each.control.host_frame = 40;
    each.control.database_number = 3;
    EntityControl playing = colliding(active(300, 0, {0, 0, 502}, {0, 0, 90}));
    playing.animation_state = 2;
    each.send({playing, active(2, 0, {0, 0, 502}), HatHotRequest{.request_id = 11, .request_type = 1},
               HatHotRequest{12, 2, 0, 0, false, {0, 0, 650}},
               LosSegmentRequest{.request_id = 13, .source = {0, 0, 600}, .dest = {0, 0, 630}},
               LosVectorRequest{.request_id = 14,
                                .request_type = true,
                                .elevation = -90,
                                .max_range = 999,
                                .source = {0.001, 0, 570}},
               PositionRequest{300}, CollisionSegmentDefinition{300, 4, true, {}, {0, 0, 3}},
               CollisionVolumeDefinition{300, 5, true, false, {}, {}, 1},
               CollisionVolumeDefinition{2, 6, true, false, {}, {}, 1}});
    each.frame();
    dump += fmt::format("000000 {:02x}\n", fmt::join(each.sent.bytes, " "));
  }
  const std::vector<std::pair<std::string, std::map<std::string, double>>> meant{
      {"sof",
       {{"db_number", -3},
        {"ig_mode", 1},
        {"minor_version", 3},
        {"timestamp", 2000},
        {"last_host_frame_number", 41}}},
      {"hat_hot_response",
       {{"hat_hot_id", 11}, {"valid", 1}, {"type", 1}, {"host_frame_number_lsn", 9}, {"height", 500}}},
      {"hat_hot_ext_response",
       {{"hat_hot_id", 12},
        {"hat", 150},
        {"hot", 500},
        {"normal_vector_azimuth", -90},
        {"normal_vector_elevation", 90 - slope}}},
      {"los_response",
       {{"los_id", 13}, {"valid", 1}, {"visible", 1}, {"entity_id_valid", 0}, {"count", 1}, {"range", 30}}},
      {"3_2_los_ext_response",
       {{"los_id", 14},
        {"range_valid", 1},
        {"visible", 0},
        {"range", 70},
        {"lat_xoff", 0.001},
        {"alt_zoff", 500},
        {"normal_vector_elevation", 90 - slope}}},
      {"pos_response", {{"object_id", 300}, {"coord_system", 0}, {"alt_zoff", 502}, {"yaw", 90}}},
      {"coll_det_seg_notification",
       {{"entity_id", 300}, {"segment_id", 4}, {"type", 0}, {"intersection_distance", 2}}},
      {"coll_det_vol_notification",
       {{"entity_id", 300},
        {"volume_id", 5},
        {"type", 1},
        {"contacted_entity_id", 2},
        {"contacted_volume_id", 6}}},
      {"animation_stop_notification", {{"entity_id", 300}}}};
  std::string line = fmt::format(
      "cd '{}' && text2pcap -q -u 8004,8005 dump a.pcap && tshark -n -r a.pcap -d udp.port==8005,cigi -T "
      "fields >fields 2>errors",
      folder.path().string());
  for (const auto& [packet, fields] : meant) {
    for (const auto& [field, value] : fields) line += fmt::format(" -e cigi.{}.{}", packet, field);
  }
  folder.write("dump", dump);
  ASSERT_EQ(std::system(line.c_str()), 0);
  std::ifstream read(folder / "fields");
  for (int order = 0; order < 2; ++order) {
    for (const auto& [packet, fields] : meant) {
      for (const auto& [field, value] : fields) {
        double number = NAN;
        ASSERT_TRUE(read >> number) << packet << field;
        EXPECT_NEAR(number, value, std::abs(value) * 1e-3) << packet << field;
      }
    }
  }
}

}  // namespace
}  // namespace earthrise::link::cigi

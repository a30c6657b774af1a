#include "core/csv.h"
#include "core/files.h"
#include "link/flightgear/codec.h"
#include "link/wire.h"
#include "support/hosting.h"

namespace earthrise::link::flightgear::test {

using testing::Hosting;

constexpr const char* listening = "connect { protocol: PROTOCOL_FLIGHTGEAR datum: DATUM_ELLIPSOID }";

TEST(FlightGear, TheTakeOffFollowsJsbsimsOwnLogAndEndsOnIt) {
  SKIP_WITHOUT_SHARED_DATA();
  const auto folder = testing::shared_data("protocols/flightgear");
  std::istringstream text(read_file(folder / "jsbsim_c172_takeoff_truth.csv"));
  using csv::Quantity;
  csv::Reader truth(text, "truth",
                    {{{"ecef_x"}, Quantity::length},
                     {{"ecef_y"}, Quantity::length},
                     {{"ecef_z"}, Quantity::length},
                     {{"heading"}, Quantity::angle},
                     {{"pitch"}, Quantity::angle},
                     {{"roll"}, Quantity::angle}});
  Hosting host(listening);
  const auto expect_on_truth = [&](const Pose& pose) {
    const glm::dvec3 at(truth.number(0), truth.number(1), truth.number(2));
    const Pose wanted =
        make_pose(earth, to_geodetic(earth, at), {truth.number(3), truth.number(4), truth.number(5)});
    ASSERT_LT(glm::distance(pose.position, at), 0.01);
    ASSERT_LT(testing::degrees_between(pose.parent_from_body, wanted.parent_from_body), 0.01);
  };
  host.play(folder / "jsbsim_c172_takeoff_v24.pcap", [&](double time) {
    ASSERT_TRUE(truth.next_row());
    expect_on_truth(host.drawn("own", time, world::Smoothing::lowest_latency).pose);
  });
  const world::Entity last = host.drawn("own", 61, world::Smoothing::smoothest);
  expect_on_truth(last.pose);
  EXPECT_EQ(host.counters.received, 1801);
  EXPECT_EQ(last.articulation.channels[0], 1);
  EXPECT_GT(last.articulation.channels[6].value_or(0), 0.8);
}

TEST(FlightGear, GearAndSurfacesAreReadFromBothLengthsOfRecord) {
  for (const size_t shift : {0, 144}) {
    std::vector<std::byte> bytes = encode({.lat = 10});
    bytes.resize(408 + shift);
    put_number(bytes, 0, shift == 0 ? 24U : 25U, std::endian::big);
    put_number(bytes, shift + 304, 99U, std::endian::big);
    for (const auto& [offset, value] :
         {std::pair(320, 0.75F), {368, 0.5F}, {376, 1.0F}, {384, -0.25F}, {392, -1.0F}, {400, 0.125F}})
      put_number(bytes, shift + offset, value, std::endian::big);
    Hosting host("connect { protocol: PROTOCOL_FLIGHTGEAR index: 3 }", {"entity { name: 'own' index: 3 }"});
    host.take(bytes, 0);
    EXPECT_THAT(host.drawn("own", 0).articulation.channels,
                ::testing::ElementsAre(0.25, 0.5, -0.25, -0.5, 1, 0.125, std::nullopt));
  }
}

TEST(FlightGear, FaultsAreCountedAndMoveNothing) {
  Hosting host(listening);
  std::vector<std::byte> unswapped = encode({});
  std::reverse(unswapped.begin(), unswapped.begin() + 4);
  for (const auto& bytes :
       {unswapped, std::vector<std::byte>(7), encode({.lat = 100}), encode({.height = NAN})})
    host.take(bytes, 0);
  EXPECT_EQ(host.counters.malformed, 2);
  EXPECT_EQ(host.counters.invalid_pose, 2);
  EXPECT_FALSE(host.drawn("own", 0).placed);
  EXPECT_THAT(host.warnings, ::testing::ElementsAre(::testing::HasSubstr("network byte order"),
                                                    ::testing::HasSubstr("radians")));
}

}  // namespace earthrise::link::flightgear::test

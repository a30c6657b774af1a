#include <gmock/gmock.h>

#include <cmath>
#include <random>

#include "link/vsap/codec.h"
#include "link/vsap/order.h"
#include "support/vsap_packet.h"

namespace earthrise::link::vsap {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

std::vector<int> indices_in(const Decoded& decoded) {
  std::vector<int> indices(decoded.poses.size());
  std::ranges::transform(decoded.poses, indices.begin(), &command::HostPose::index);
  return indices;
}

TypeTable listed_types() { return {.object_sizes = {{7, 48}}, .setup_sizes = {{3, 16}}}; }

Packet mixed_packet(size_t data_of_type_7 = 48) {
  Packet packet(4);
  packet.object(7, 0, 0, 1).filler(data_of_type_7).setup(3, 16);
  packet.object(1, 0, 5, 2).geo().setup(3, 16).setup(3, 16);
  packet.object(7, 0, 0).filler(data_of_type_7);
  return packet.pose(6);
}

TEST(Vsap, ReadsAPoseWithItsAnglesInDegrees) {
  const Decoded decoded = decode(
      Packet(1, 1).object(1, 0, 3, 0, 12.5).geo(46.9, -121.9, 3000, M_PI / 2, M_PI / 18, -M_PI / 4).bytes,
      {});
  ASSERT_THAT(indices_in(decoded), ElementsAre(3));
  const command::HostPose& pose = decoded.poses[0];
  EXPECT_THAT((std::vector{pose.time, pose.lat, pose.lon, pose.height}),
              ElementsAre(12.5, 46.9, -121.9, 3000));
  EXPECT_NEAR(pose.heading, 90, 1e-5);
  EXPECT_NEAR(pose.pitch, 10, 1e-5);
  EXPECT_NEAR(pose.roll, -45, 1e-5);
  EXPECT_TRUE(decoded.wants_reply);
  EXPECT_EQ(decoded.version, 2.5);
}

TEST(Vsap, SkipsListedTypesWhetherOrNotTheirSizeCountsTheHeader) {
  for (const size_t data : {48, 24}) {
    const Decoded decoded = decode(mixed_packet(data).bytes, listed_types());
    EXPECT_EQ(decoded.fault, Fault::none);
    EXPECT_THAT(indices_in(decoded), ElementsAre(5, 6));
  }
}

TEST(Vsap, ModelGeoMayHaveAnotherTypeNumber) {
  const Packet packet = Packet(2).object(1, 56, 0).geo().object(12, 0, 4).geo();
  EXPECT_THAT(indices_in(decode(packet.bytes, {.model_geo = 12})), ElementsAre(4));
}

TEST(Vsap, SkipsUnlistedTypesByAPlausibleLength) {
  Packet packet(3);
  packet.object(9, 24 + 40 + 8, 0, 1).filler(40).setup(4, 8);
  packet.object(1, 56 + 16 + 12, 1, 2).geo().setup(3, 16).setup(4, 12);
  const Decoded decoded = decode(packet.pose(2).bytes, listed_types());
  EXPECT_EQ(decoded.fault, Fault::none);
  EXPECT_THAT(indices_in(decoded), ElementsAre(1, 2));
}

TEST(Vsap, WithoutAPlausibleLengthOnlyEarlierPosesCount) {
  for (const int32_t length : {0, -64, 23, 64 + 56, INT32_MAX}) {
    const Decoded decoded = decode(Packet(3).pose(1).object(9, length, 0).filler(40).pose(2).bytes, {});
    EXPECT_EQ(decoded.fault, Fault::unlisted_object) << length;
    EXPECT_EQ(decoded.unlisted_type, 9);
    EXPECT_THAT(indices_in(decoded), ElementsAre(1));
  }
  const Decoded decoded = decode(Packet(2).object(1, 56, 1, 1).geo().setup(4, 8).pose(2).bytes, {});
  EXPECT_EQ(decoded.fault, Fault::unlisted_setup);
  EXPECT_EQ(decoded.unlisted_type, 4);
  EXPECT_THAT(indices_in(decoded), ElementsAre(1));
}

TEST(Vsap, ADatagramCutAnywhereIsMalformedButPaddingIsNot) {
  Packet packet = Packet(2, 1).object(1, 0, 0, 1).geo().setup(3, 16).pose(1);
  for (size_t size = 0; size < packet.bytes.size(); ++size) {
    const Decoded decoded = decode(std::span(packet.bytes).first(size), listed_types());
    EXPECT_EQ(decoded.fault, Fault::malformed) << size;
    EXPECT_THAT(decoded.poses, IsEmpty());
    EXPECT_FALSE(decoded.wants_reply);
  }
  EXPECT_THAT(indices_in(decode(packet.filler(100).bytes, listed_types())), ElementsAre(0, 1));
}

TEST(Vsap, ImpossibleCountsAreMalformed) {
  for (const Packet& packet :
       {Packet(-1).pose(0), Packet(INT32_MAX).pose(0), Packet(1).object(1, 0, 0, -1).geo(),
        Packet(1).object(1, 0, 0, INT32_MAX).geo()}) {
    EXPECT_EQ(decode(packet.bytes, {}).fault, Fault::malformed);
  }
}

TEST(Vsap, InvalidPosesAreLeftOutSingly) {
  Packet packet = Packet(6).pose(0, 0, NAN).pose(1, INFINITY).pose(2, 0, 90.5).pose(3);
  packet.object(1, 0, 4).geo(0, 0, 1e30F).object(1, 0, 5).geo(0, 0, 0, 0, 0, NAN);
  const Decoded decoded = decode(packet.bytes, {});
  EXPECT_EQ(decoded.invalid_poses, 5);
  EXPECT_THAT(indices_in(decoded), ElementsAre(3));
}

TEST(Vsap, MutatedDatagramsNeverYieldAnImpossiblePose) {
  std::mt19937 random(1);
  const TypeTable types = listed_types();
  const std::vector<std::byte> sound = mixed_packet().bytes;
  std::map<Fault, int> faults;
  for (int round = 0; round < 50000; ++round) {
    std::vector<std::byte> bytes = sound;
    for (size_t changes = 1 + random() % 8; changes > 0; --changes) {
      bytes[random() % bytes.size()] = static_cast<std::byte>(random() % 2 == 0 ? random() : 0xFF);
    }
    if (random() % 8 == 0) bytes = {bytes.begin(), bytes.begin() + random() % bytes.size()};
    const Decoded decoded = decode(bytes, types);
    ++faults[decoded.fault];
    ASSERT_LE((decoded.poses.size() + decoded.invalid_poses) * 56, bytes.size()) << "round " << round;
    for (const command::HostPose& pose : decoded.poses) {
      ASSERT_LE(std::abs(pose.lat), 90) << "round " << round;
      ASSERT_TRUE(std::isfinite(pose.lon + pose.height + pose.heading + pose.pitch + pose.roll));
    }
  }
  EXPECT_EQ(faults.size(), 4) << "the mutations should reach every outcome";
}

TEST(Vsap, EncodesTheDocumentedLayout) {
  const std::vector<command::HostPose> poses{{3, 12.5, 46.9, -121.9, 3000, 90, 45, -180}};
  Packet expected(0);
  expected.bytes.clear();
  expected.put(1.0F).put(72).put(0).put(1);
  expected.object(1, 56, 3, 0, 12.5).geo(46.9, -121.9, 3000, M_PI / 2, M_PI / 4, -M_PI);
  EXPECT_EQ(encode(poses), expected.bytes);
  EXPECT_LE(encode(std::vector<command::HostPose>(max_poses_per_datagram)).size(), 65507);
}

TEST(VsapOrder, TheLaterTimeWinsUnlessTheHostRestarted) {
  PoseOrder order;
  EXPECT_TRUE(order.take(0, 10));
  EXPECT_TRUE(order.take(0, 10));
  EXPECT_FALSE(order.take(0, 9.5));
  EXPECT_TRUE(order.take(1, 9.5));
  EXPECT_FALSE(order.take(0, 9));
  EXPECT_TRUE(order.take(0, 8.9));
  EXPECT_TRUE(order.take(0, 9));
}

}  // namespace
}  // namespace earthrise::link::vsap

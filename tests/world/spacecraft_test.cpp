#include "world/spacecraft.h"

#include <google/protobuf/text_format.h>

#include "command/schema.pb.h"
#include "support/files.h"
#include "support/kernels.h"
#include "world/world.h"

namespace earthrise::world {
namespace {

/// With the Earth's frame held along J2000 axes, "probe" crosses 0 N, 0 E northwards at the start of 2026.
class Spacecraft : public ::testing::Test {
 protected:
  void SetUp() override { SKIP_WITHOUT_CSPICE(); }

  World open(const std::string& entity, const std::string& time = "utc { seconds: 1767225600 } rate: 10") {
    constexpr double begin = testing::new_year_2026 - 100.5;
    constexpr double end = testing::new_year_2026 + 600.5;
    const std::string text = fmt::format(
        "kernel {{ src: '{}' }} kernel {{ src: '{}' }} kernel {{ src: '{}' }}",
        folder_
            .write("probe.bsp", testing::spk_of({{-77, 399, begin, end, {7000, 0, -703.5}, {0, 0, 7}},
                                                 {-78, 499, begin, end, {7000, 0, 0}}}))
            .string(),
        folder_.write("earth.bpc", testing::pck_of({{3000, 0, begin - 1e4, end + 1e4}})).string(),
        folder_.write("names.tf", "\\begindata\nNAIF_BODY_NAME = 'PROBE'\nNAIF_BODY_CODE = -77").string());
    std::vector<command::Command> commands;
    for (const std::string& each : {"spice {" + text + "}", "named_at: 's.xml:2' time {" + time + "}",
                                    "named_at: 's.xml:5' entity { name: 'craft' " + entity + "}"}) {
      EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(each, &commands.emplace_back())) << each;
    }
    return {commands, {}, log_};
  }

  testing::TempDir folder_;
  std::string said_;
  Log log_{[this](const std::string& line) { said_ += line + '\n'; }};
};

TEST_F(Spacecraft, IsWhereItsKernelSaysAsTimeRunsAndFacesTheWayItFlies) {
  const auto first = open("spice: 'Probe'").snapshot();
  const Entity& craft = first->entities.at(0);
  ASSERT_TRUE(craft.placed);
  EXPECT_LT(glm::distance(craft.pose.position, {7e6, 0, 0}), 0.1);
  EXPECT_LT(glm::distance(craft.pose.parent_from_body * glm::dvec3(1, 0, 0), {0, 0, 1}), 1e-6);
  EXPECT_LT(glm::distance(craft.pose.parent_from_body * glm::dvec3(0, 0, 1), {-1, 0, 0}), 1e-6);
  // The ground turns east under it, once in a sidereal day.
  EXPECT_LT(glm::distance(craft.velocity, {0, -7e6 * 2 * std::numbers::pi / 86164.1, 7000}), 0.01);

  const auto later = with_spacecraft_at(first, std::chrono::seconds(30), log_);
  EXPECT_LT(glm::distance(later->entities.at(0).pose.position, {7e6, 0, 2.1e6}), 0.1);
}

TEST_F(Spacecraft, TurnsByRotFromItsLineOfFlight) {
  const Pose pose = open("spice: '-77' rot { heading: 90 pitch: -30 }").snapshot()->entities.at(0).pose;
  EXPECT_LT(glm::distance(pose.parent_from_body * glm::dvec3(1, 0, 0), {-0.5, std::sqrt(0.75), 0}), 1e-6);
}

TEST_F(Spacecraft, VanishesWithOneWarningWhenTimeRunsOutOfItsKernel) {
  const auto first = open("spice: '-77'").snapshot();
  said_.clear();
  for (const int seconds : {61, 62})
    EXPECT_FALSE(with_spacecraft_at(first, std::chrono::seconds(seconds), log_)->entities.at(0).placed);
  EXPECT_THAT(said_, ::testing::HasSubstr("from 2025-12-31T23:58:20Z to 2026-01-01T00:10:00Z"));
  EXPECT_EQ(std::ranges::count(said_, '\n'), 1);
}

TEST_F(Spacecraft, IsRefusedAtLoadIfItCannotBePlaced) {
  const std::vector<std::array<std::string, 3>> cases{
      {"spice: 'LRO'", "", "s.xml:5: spice=\"LRO\": the kernels have no such body. They have -78 and -77."},
      {"spice: '-78'", "", "s.xml:5: spice=\"-78\": at no time do the kernels link it"},
      {"spice: '-77' index: 0", "", "Remove its index."},
      {"spice: '-77' pos {}", "", "Remove its pos"},
      {"spice: '-77'", "", "s.xml:5: \"craft\" follows a kernel, so the scene needs <time"},
      {"spice: '-77'", "utc {}", "s.xml:2: the kernels cover \"-77\" from 2025-12-31T23:58:20Z to"},
      {"pos {}", "utc {}", "s.xml:2: the kernels cover the sky from 2025-12-31T21:11:40Z to"}};
  for (const auto& each : cases)
    EXPECT_THAT(testing::input_error_of([&] { open(each[0], each[1]); }), ::testing::HasSubstr(each[2]));
}

TEST(SpacecraftWithoutKernels, IsRefused) {
  command::Command command;
  command.mutable_entity()->set_spice("LRO");
  Log log;
  EXPECT_THAT(testing::input_error_of([&] { const World world({&command, 1}, {}, log); }),
              ::testing::HasSubstr("the scene has no kernels"));
}

}  // namespace
}  // namespace earthrise::world

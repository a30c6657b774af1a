#include <algorithm>
#include <random>
#include <set>

#include "core/files.h"
#include "optics/channels/layout.h"
#include "optics/channels/sources.h"
#include "optics/head.h"
#include "optics/mpcdi/archive.h"
#include "optics/mpcdi/read.h"
#include "optics/mpcdi/write.h"
#include "support/files.h"

namespace earthrise::optics {
namespace {
namespace channels {

TEST(HeadOrigin, RecentringTakesAwayPlaceAndHeadingButNotTilt) {
  const auto eyes_of = [](const Pose& head) {
    return std::array{View{{head.to_parent({0, -0.03, 0}), head.parent_from_body}},
                      View{{head.to_parent({0, 0.03, 0}), head.parent_from_body}}};
  };
  const Pose head{{1, 2, -1.2}, ned_from_body({90, -30, 0})};
  HeadOrigin origin;
  origin.recentre(eyes_of(head));
  const Pose right = origin.in_cockpit(eyes_of(head)[1].eye);
  EXPECT_LT(glm::distance(right.position, {0, 0.03, 0}), 1e-12);
  EXPECT_NEAR(attitude_of(right.parent_from_body).pitch, -30, 1e-9);
  // It leans the way that it faced, and turns to the right.
  const Pose later = origin.in_cockpit({{1, 2.2, -1.2}, ned_from_body({110, 0, 0})});
  EXPECT_LT(glm::distance(later.position, {0.2, 0, 0}), 1e-12);
  EXPECT_NEAR(attitude_of(later.parent_from_body).heading, 20, 1e-9);
}

/// Part of a cylinder about the eye.
Channel curved(double degrees, double heading = 0) {
  Channel channel{"c",
                  {320, 200},
                  lattice_of({9, 5},
                             [&](glm::dvec2 place) {
                               const double turn = glm::radians(heading + degrees * (place.x - 0.5));
                               return glm::vec4(2 * std::cos(turn), 2 * std::sin(turn), 1.5 * place.y - 1, 1);
                             }),
                  true};
  channel.pixel = 0.0031;
  return channel;
}

TEST(Sources, HoldEveryPointOfAScreenWhereverTheEyeIsWithOnePixelAngle) {
  std::set<double> pixels;
  for (const double degrees : {50, 120, 340}) {
    const auto channel = std::make_shared<const Channel>(curved(degrees, degrees));
    for (const glm::dvec3 eye : {glm::dvec3(0), {0.5, -0.7, 0.3}, {-0.2, 1, -0.6}}) {
      const std::vector<Source> sources = Sources(channel).from(eye, channel->size);
      for (const Source& source : sources) pixels.insert(pixel_angle(source.view));
      for (int n = 0; n < 101 * 101; ++n) {
        const glm::dvec3 point(channel->lattice.at(glm::dvec2(glm::ivec2(n % 101, n / 101)) / 100.0));
        ASSERT_TRUE(std::ranges::any_of(
            sources,
            [&](const Source& source) {
              const glm::dvec3 at = source.pixel_from_point * glm::dvec4(point, 1);
              const glm::dvec2 pixel = glm::dvec2(at) / at.z;
              return at.z > 0 &&
                     pixel == glm::clamp(pixel, {1, 1}, {source.view.width - 1, source.view.height - 1}) &&
                     glm::distance(ray_through(source.view, pixel.x, pixel.y), glm::normalize(point - eye)) <
                         1e-9;
            }))
            << degrees << " " << eye.x << " " << n;
      }
    }
  }
  EXPECT_EQ(pixels.size(), 1U);
}

TEST(Layout, TilesStayWithinAnyPictureAndApart) {
  for (const size_t count : {1, 2, 5, 7, 15}) {
    for (const glm::ivec2 picture : {glm::ivec2(1, 1), {7, 300}, {1280, 720}}) {
      const std::vector<SharedChannel> all(count, std::make_shared<const Channel>(curved(50)));
      std::set<std::pair<int, int>> corners;
      for (const Tile& tile : in_stereo(tiles_of(all, picture, true), true)) {
        EXPECT_EQ(tile.corner, glm::clamp(tile.corner, glm::ivec2(0), picture - tile.size));
        EXPECT_GT(std::min(tile.size.x, tile.size.y), 0);
        EXPECT_TRUE(corners.emplace(tile.corner.x, tile.corner.y).second || picture.x == 1);
      }
    }
  }
}

TEST(Mpcdi, ADamagedFileIsReadOrRefusedButDoesNoHarm) {
  const testing::TempDir folder;
  Channel channel = curved(50);
  channel.blend =
      std::make_shared<const Blend>(Blend{.alpha = {{4, 4}, 1, std::vector<uint16_t>(16, half_one)}});
  command::Calibration settings;
  settings.set_src(folder / "mpcdi.xml");
  std::mt19937 random(9);
  int refused = 0;
  constexpr int rounds = 150;
  for (const bool eye_moves : {false, true}) {
    mpcdi::write(folder / "a.mpcdi", std::array{std::make_shared<const Channel>(channel)}, eye_moves, {});
    mpcdi::Archive archive(folder / "a.mpcdi");
    const std::array<std::string, 3> names{"mpcdi.xml", "01-warp.pfm", "01-alpha.png"};
    for (int round = 0; round < rounds; ++round) {
      for (const std::string& name : names) {
        std::string bytes = archive.read(name);
        for (int n = 0; name == names.at(round % 3) && n < 1 + round % 4; ++n)
          bytes[random() % bytes.size()] =
              name == names[0] ? "0159.e- <x"[random() % 10] : static_cast<char>(random());
        folder.write(name, bytes);
      }
      try {
        Channel read = mpcdi::read(settings, 60, [](const std::string&) { return true; }).channels.at(0);
        read.pixel = Sources(std::make_shared<const Channel>(read)).own_pixel();
        for (const Source& source : Sources(std::make_shared<const Channel>(read)).from({}, {320, 200})) {
          ASSERT_GT(std::min(source.view.width, source.view.height), 0) << round;
          ASSERT_LT(1.0 * source.view.width * source.view.height, 50 * 320 * 200) << round;
        }
      } catch (const InputError& error) {
        ASSERT_THAT(error.what(), ::testing::StartsWith(settings.src()));
        ++refused;
      }
    }
  }
  EXPECT_GT(refused, rounds / 5);
  EXPECT_LT(refused, 3 * rounds / 2);
}

}  // namespace channels
}  // namespace
}  // namespace earthrise::optics

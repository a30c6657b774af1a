#include <gmock/gmock.h>

#include <random>

#include "render/lights/clusters.h"

namespace earthrise::render {
namespace {

class LightCulling : public ::testing::Test {
 protected:
  double between(double low, double high) { return std::uniform_real_distribution(low, high)(random_); }
  double scale_between(double low, double high) { return low * std::pow(high / low, between(0, 1)); }
  glm::dvec3 any_way() {
    std::normal_distribution<double> normal;
    return glm::normalize(glm::dvec3{normal(random_), normal(random_), normal(random_)});
  }

  /// From a centimetre to a hundred kilometres across, all round the eye, and often holding it.
  LocalLight any_light() {
    const double distance = scale_between(0.1, 1e5);
    const model::Light light{.kind = between(0, 1) < 0.7 ? model::LightKind::spot : model::LightKind::point,
                             .intensity = 1,
                             .range = static_cast<float>(distance * scale_between(0.01, 3)),
                             .cone = static_cast<float>(scale_between(0.5, 170)),
                             .softness = static_cast<float>(between(0, 1))};
    const glm::dvec3 way = any_way();
    const double aim = between(0, 1);
    return make_local_light(light, distance * way, aim < 0.1 ? way : aim < 0.2 ? -way : any_way(), 1);
  }

  /// Tries points all through each light's beam, and returns how many were lit and in the picture.
  int expect_none_missing(std::span<const LocalLight> lights, const optics::View& view,
                          const LightClusters& clusters, int tries) {
    const glm::dmat4 clip_from_offset = optics::clip_from_offset(view);
    int lit = 0;
    for (uint32_t index = 0; index < lights.size(); ++index) {
      const LocalLight& light = lights[index];
      for (int n = 0; n < tries; ++n) {
        const glm::dvec3 way =
            glm::normalize(glm::dvec3(light.axis) + any_way() * 1.1 * double{light.outer_chord});
        const glm::dvec3 point =
            glm::dvec3(light.offset) + way * std::sqrt(between(0, 1) / light.inverse_range_squared);
        const glm::dvec4 clip = clip_from_offset * glm::dvec4(point, 1);
        if (std::max(std::abs(clip.x), std::abs(clip.y)) >= clip.w || illuminance_from(light, point).g == 0)
          continue;
        ++lit;
        const glm::ivec2 pixel =
            (glm::dvec2(clip) / clip.w + 1.0) / 2.0 * glm::dvec2(view.width, view.height);
        const auto list = clusters.at(pixel, glm::length(point));
        if (std::ranges::is_sorted(list) && std::ranges::binary_search(list, index)) continue;
        ADD_FAILURE() << "light " << index << " is missing at " << pixel.x << ", " << pixel.y;
        return lit;
      }
    }
    return lit;
  }

  std::mt19937 random_{7};
};

TEST_F(LightCulling, NoLightThatReachesAPointIsMissingFromItsCluster) {
  const std::vector<optics::View> views{{{}, optics::centred_frustum(60, 640, 360), 640, 360},
                                        {{}, optics::centred_frustum(170, 333, 217), 333, 217},
                                        {{}, optics::centred_frustum(8, 200, 200), 200, 200},
                                        {{}, {0.2, 1.5, -2, -0.1}, 150, 400},
                                        {{}, optics::centred_frustum(120, 5, 3), 5, 3}};
  for (optics::View view : views) {
    int lit = 0;
    for (const int count : {1, 2, 3, 10, 30, 100, 300, 1000}) {
      view.eye.parent_from_body = glm::angleAxis(between(0, 6), any_way());
      std::vector<LocalLight> lights(count);
      std::ranges::generate(lights, [&] { return any_light(); });
      lit += expect_none_missing(lights, view, cluster_lights(lights, view), 200);
    }
    EXPECT_GT(lit, 100) << view.width;
  }
}

TEST_F(LightCulling, ListsStayShortOnGroundSeenAtAGrazingAngle) {
  // Lamps 8 m up and 50 m apart, from 30 m up. Level ground is at z = 30.
  std::vector<LocalLight> lights;
  for (int north = 0; north < 50; ++north) {
    for (int east = -20; east < 20; ++east)
      lights.push_back(
          make_local_light({.intensity = 1, .range = 25}, {50 * north, 50 * east, 22}, {0, 0, 1}, 1));
  }
  const optics::View view{{}, optics::centred_frustum(60, 1280, 720), 1280, 720};
  const LightClusters clusters = cluster_lights(lights, view);
  size_t pixels = 0;
  size_t listed = 0;
  for (int y = 360; y < view.height; ++y) {
    for (int x = 0; x < view.width; x += 7, ++pixels)
      listed += clusters.at({x, y}, 30 / optics::ray_through(view, x + 0.5, y + 0.5).z).size();
  }
  // Each lights a disc of the ground, and no two overlap.
  const double needed = glm::pi<double>() * (25 * 25 - 8 * 8) / (50 * 50);
  EXPECT_LT(listed, 2 * needed * pixels);
  EXPECT_GT(listed, 0.8 * needed * pixels);
}

TEST_F(LightCulling, ANarrowBeamIsListedOnlyNearItself) {
  const model::Light beam{.kind = model::LightKind::spot, .intensity = 1, .range = 2000, .cone = 5};
  const std::vector lights{make_local_light(beam, {0, 0, 3}, {1, 0, 0}, 1)};
  const LightClusters clusters =
      cluster_lights(lights, {{}, optics::centred_frustum(60, 640, 360), 640, 360});
  EXPECT_EQ(clusters.at({320, 180}, 500).size(), 1);
  EXPECT_EQ(clusters.at({320, 180}, 2100).size(), 0);
  EXPECT_EQ(clusters.at({420, 180}, 500).size(), 0);
}

TEST_F(LightCulling, ACityOfSmallLampsStillHasShortLists) {
  constexpr int side = 400;
  std::vector<LocalLight> lights;
  lights.reserve(size_t{side} * side);
  for (int n = 0; n < side * side; ++n) {
    const glm::dvec2 place = 2.0 * (glm::dvec2(glm::ivec2(n % side, n / side)) - side / 2.0);
    lights.push_back(make_local_light({.intensity = 1, .range = 1}, {1000, place}, {0, 0, 1}, 1));
  }
  const LightClusters clusters =
      cluster_lights(lights, {{}, optics::centred_frustum(45, 800, 800), 800, 800});
  // They are two pixels apart, so a tile of 16 holds some 9 by 9.
  EXPECT_THAT(clusters.at({400, 400}, 1000).size(), ::testing::AllOf(::testing::Ge(1), ::testing::Le(100)));
}

TEST_F(LightCulling, ThousandsThatEachFillThePictureTakeBoundedMemory) {
  std::vector<LocalLight> lights(2000);
  std::ranges::generate(lights, [&] {
    return make_local_light({.intensity = 1, .range = 1000}, 500.0 * any_way(), {0, 0, 1}, 1);
  });
  const optics::View view{{}, optics::centred_frustum(60, 3840, 2160), 3840, 2160};
  const LightClusters clusters = cluster_lights(lights, view);
  EXPECT_LT(clusters.indices.size(), 1'000'000);
  EXPECT_GT(expect_none_missing(lights, view, clusters, 20), 100);
}

}  // namespace
}  // namespace earthrise::render

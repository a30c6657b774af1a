// Clearance maps, and the pager that keeps them.

#include <atomic>

#include "terrain/shadow_fixture.h"
#include "terrain/shadows/shadow_pager.h"
#include "terrain/shadows/skyline_tracer.h"

namespace earthrise::terrain {
namespace {

using namespace std::chrono_literals;

TileKey shadowed_tile(const LatLon& where, int level) {
  const CubePoint point = cube_point_of(up_at(where));
  const glm::ivec2 index(point.at * std::ldexp(1.0, level));
  return {point.face, level, index.x, index.y};
}

/// The up direction at the centre of a texel of the first mipmap.
glm::dvec3 up_at_texel(const ClearanceMap& map, int x, int y) {
  return up_in_tile(map.key, ((glm::dvec2(x, y) + 0.5) * (256.0 / map.side) - 4.0) / 248.0);
}

double clearance_in(const ClearanceMap& map, int x, int y, int mipmap = 0) {
  if (map.texels.empty()) return map.constant;
  return clearance_of_texel(map.texels.at(mipmap * map.side * map.side + y * (map.side >> mipmap) + x));
}

double rolling_hills(double lon, double lat) {
  return 1500 + 500 * std::sin(lon * 70) * std::cos(lat * 90) + 60 * std::sin(lon * 310 + lat * 230);
}

/// From the south-west of 45.25 N, 10.25 E.
glm::dvec3 sun_over_hills(double degrees) {
  const glm::dvec3 up = up_at({45.25, 10.25});
  const glm::dvec3 ahead = glm::normalize(glm::cross(up, glm::cross(up_at({44, 7}), up)));
  return up * std::sin(glm::radians(degrees)) + ahead * std::cos(glm::radians(degrees));
}

class ShadowMaps : public TerrainShadow {
 public:
  void use(const Sources& sources) {
    ground = std::make_shared<Ground>(sources, GroundOptions(), log);
    relief.emplace(*ground, Filter::smooth, size_t{64} << 20);
  }
  void use_hills() {
    use({.rasters = {dem("hills.tif", degrees({10, 45, 10.5, 45.5}, 0.001), rolling_hills)}});
  }
  ClearanceMap map_of(const TileKey& key, const glm::dvec3& light, int side = 128) {
    ReliefReader reader(*relief);
    return make_clearance_map(reader, key, light, side);
  }

  std::shared_ptr<const Ground> ground;
  std::optional<Relief> relief;
};

TEST_F(ShadowMaps, PeakFarOutsideTheTileShadesItAsTheClosedFormSays) {
  use(ridge());
  for (const int level : {8, 11, 16}) {
    for (const int side : {128, 256}) {
      const ClearanceMap map = map_of(shadowed_tile(east_of_ridge(50e3), level), ridge_sun(), side);
      ASSERT_EQ(map.texels.size(), side == 128 ? 21504 : 87040);
      for (int x = 0; x < side; ++x) {
        const double metres = glm::radians(lat_lon_of(up_at_texel(map, x, 0)).lon) * moon_radius;
        // Pages round the crest off.
        ASSERT_NEAR(clearance_in(map, x, 0), clearance_over_ridge(metres), 0.15) << level << " " << x;
      }
    }
  }
}

TEST_F(ShadowMaps, BareGlobeAndSeaHaveTheLightsOwnElevation) {
  Source sea = dem("sea.tif", degrees({-180, -90, 180, 90}, 2),
                   [](double lon, double lat) { return -3000 + 2000 * std::sin(lon) * std::sin(lat); });
  sea.sea = true;
  use({.rasters = {sea}});
  const LatLon where{35, 44.9};
  const glm::dvec3 light = up_at({-38, 100});
  for (const int level : {0, 1, 3, 6, 12, 19}) {
    const ClearanceMap map = map_of(shadowed_tile(where, level), light);
    for (int i = 0; i < 128 * 128; ++i) {
      const double elevation = glm::degrees(std::asin(glm::dot(up_at_texel(map, i % 128, i / 128), light)));
      if (std::abs(elevation) < 10) {
        ASSERT_NEAR(clearance_in(map, i % 128, i / 128), elevation, 0.01) << level << " " << i;
      } else {
        ASSERT_GT(clearance_in(map, i % 128, i / 128) * glm::sign(elevation), 9.9) << level << " " << i;
      }
    }
  }
}

TEST_F(ShadowMaps, HillsAreShadedAsTheTracerShadesThem) {
  use_hills();
  Relief exact(*ground, Filter::bilinear, size_t{64} << 20);
  ReliefReader reader(exact);
  for (const double elevation : {6.0, 15.0}) {
    const ClearanceMap map = map_of(shadowed_tile({45.25, 10.25}, 10), sun_over_hills(elevation), 256);
    std::array<int, 2> dark_and_lit{};
    for (int i = 0; i < 256 * 256; i += 61) {
      const Receiver receiver{to_planet(earth, up_at_texel(map, i % 256, i / 256), 0), true};
      const double traced = glm::degrees(trace_clearance(reader, receiver, map.light, 0.1));
      // The facets of the true ground lean by up to 2 degrees from its rounded form.
      if (std::abs(traced) < 2.5) continue;
      ++dark_and_lit.at(traced > 0);
      ASSERT_GT(clearance_in(map, i % 256, i / 256) * glm::sign(traced), 0.3) << elevation << " " << i;
    }
    EXPECT_GT(std::ranges::min(dark_and_lit), 50);
  }
}

TEST_F(ShadowMaps, NeighboursAgreeInTheirGuttersAndChildrenWithTheirParent) {
  use_hills();
  const glm::dvec3 light = sun_over_hills(6);
  const TileKey parent = shadowed_tile({45.25, 10.25}, 9);
  const ClearanceMap above = map_of(parent, light);
  const ClearanceMap left = map_of(parent.child(0), light);
  const ClearanceMap right = map_of(parent.child(1), light);
  const auto held = [](double degrees) { return std::clamp(degrees, -1.0, 1.0); };
  int in_penumbra = 0;
  for (int y = 0; y < 128; ++y) {
    for (int x = 0; x < 4; ++x)
      ASSERT_NEAR(held(clearance_in(left, 124 + x, y)), held(clearance_in(right, x, y)), 0.05);
  }
  for (int y = 0; y < 64; ++y) {
    for (int x = 0; x < 64; ++x) {
      ASSERT_NEAR(held(clearance_in(left, x, y, 1)), held(clearance_in(above, x + 1, y + 1)), 0.05);
      in_penumbra += std::abs(clearance_in(left, x, y, 1)) < 1;
    }
  }
  EXPECT_GT(in_penumbra, 50);
}

TEST_F(ShadowMaps, TileThatIsWhollyLitOrDarkHasNoTexels) {
  use_hills();
  for (const int level : {9, 14}) {
    for (const double elevation : {-60.0, -8.0, 55.0, 90.0}) {
      const ClearanceMap map = map_of(shadowed_tile({45.25, 10.25}, level), sun_over_hills(elevation));
      EXPECT_THAT(map.texels, IsEmpty()) << level << " " << elevation;
      EXPECT_EQ(map.constant, elevation > 0 ? 16 : -16);
    }
  }
}

TEST_F(ShadowMaps, GentleTileIsShadedByASteepRidgeUnderAHighLight) {
  use(ridge(600));
  const ClearanceMap map = map_of(shadowed_tile(east_of_ridge(2500), 15), ridge_sun(30));
  EXPECT_EQ(map.constant, -16);
}

struct HeldMap : TilePayload {
  explicit HeldMap(ClearanceMap made) : map(std::move(made)) {}
  [[nodiscard]] size_t bytes() const override { return map.texels.size() * sizeof(uint16_t); }
  ClearanceMap map;
};

std::shared_ptr<const TilePayload> hold_map(const ClearanceMap& map, const std::stop_token&) {
  return std::make_shared<HeldMap>(map);
}

template <class Ask>
auto in_one_frame(ShadowPager& pager, const glm::dvec3& light, Ask&& ask) {
  pager.begin_frame(light);
  auto answer = ask();
  pager.end_frame();
  return answer;
}

template <class Ask>
auto once_settled(ShadowPager& pager, const glm::dvec3& light, Ask&& ask) {
  for (;; pager.wait(1s)) {
    auto answer = in_one_frame(pager, light, ask);
    if (pager.missing() == 0) return answer.value();
  }
}

TEST_F(ShadowMaps, SettledMapDoesNotDependOnEarlierLights) {
  use(ridge());
  const TileShape tile{.key = shadowed_tile(east_of_ridge(50e3), 9)};
  ShadowPager fresh(ground, {.live = false}, hold_map);
  ShadowPager used(ground, {}, hold_map);
  for (const double elevation : {1.0, 2.62})
    once_settled(used, ridge_sun(elevation), [&] { return used.map_for(tile); });
  const TileShadow first = once_settled(fresh, ridge_sun(), [&] { return fresh.map_for(tile); });
  const TileShadow second = once_settled(used, ridge_sun(), [&] { return used.map_for(tile); });
  EXPECT_EQ(first.key, tile.key);
  EXPECT_LT(glm::degrees(angle_between(first.light, ridge_sun())), 0.09);
  EXPECT_EQ(dynamic_cast<const HeldMap&>(*first.payload).map.texels,
            dynamic_cast<const HeldMap&>(*second.payload).map.texels);
}

TEST_F(ShadowMaps, OlderLightOrAncestorStandsInWhileWorkersAreHeldUp) {
  use(ridge());
  std::atomic<bool> held_up = false;
  ShadowPager pager(ground, {}, [&](const ClearanceMap& map, const std::stop_token& stop) {
    while (held_up && !stop.stop_requested()) std::this_thread::sleep_for(1ms);
    return hold_map(map, stop);
  });
  const TileShape tile{.key = shadowed_tile(east_of_ridge(50e3), 9)};
  const auto ask = [&] { return pager.map_for(tile); };
  EXPECT_FALSE(in_one_frame(pager, ridge_sun(), ask));
  const TileShadow settled = once_settled(pager, ridge_sun(), ask);
  held_up = true;

  EXPECT_EQ(in_one_frame(pager, ridge_sun(3.5), ask).value().payload, settled.payload);
  EXPECT_EQ(pager.missing(), 1);
  const auto ask_finer = [&] { return pager.map_for({.key = tile.key.child(1).child(2)}); };
  EXPECT_EQ(in_one_frame(pager, ridge_sun(), ask_finer).value().key, tile.key);
  EXPECT_FALSE(in_one_frame(pager, ridge_sun(-50), ask));
}

TEST_F(ShadowMaps, FarthestTileIsRenewedThoughTheLightNeverRests) {
  use(ridge());
  ShadowPager pager(ground, {}, hold_map);
  std::vector<glm::dvec3> lights_of_last;
  for (int frame = 0; frame < 400 && lights_of_last.size() < 3; ++frame) {
    const auto last = in_one_frame(pager, ridge_sun(1 + 0.2 * frame), [&] {
      for (int i = 0; i < 9; ++i)
        std::ignore = pager.map_for({.key = shadowed_tile(east_of_ridge(3e3 * i), 10)});
      return pager.map_for({.key = shadowed_tile(east_of_ridge(50e3), 10)});
    });
    if (last && last->key.level >= 7 && (lights_of_last.empty() || lights_of_last.back() != last->light))
      lights_of_last.push_back(last->light);
    pager.wait(10s);
  }
  EXPECT_EQ(lights_of_last.size(), 3);
}

TEST_F(ShadowMaps, MapsLeftBehindAreDroppedToKeepTheBudget) {
  use(ridge());
  constexpr size_t budget = 200'000;
  ShadowPager pager(ground, {.memory_budget = budget}, hold_map);
  for (int i = 0; i < 20; ++i) {
    const TileShape tile{.key = shadowed_tile(east_of_ridge(45e3 + 700 * i), 12)};
    EXPECT_NE(once_settled(pager, ridge_sun(), [&] { return pager.map_for(tile); }).payload, nullptr);
    EXPECT_LE(pager.bytes(), budget);
  }
}

TEST_F(ShadowMaps, TowerIsLitAtItsTopOnlyAndKeepsAnAnswerWhileItMoves) {
  use(ridge());
  ShadowPager pager(ground, {}, hold_map);
  const auto ask_at = [&](double metres) {
    return [&pager, metres] { return pager.skyline_at(7, to_planet(moon, {east_of_ridge(metres)}), 900); };
  };
  const Clearances settled = once_settled(pager, ridge_sun(), ask_at(42e3));
  for (int i = 0; i < 4; ++i) EXPECT_NEAR(settled[i], clearance_over_ridge(42e3, 300 * i), 0.15);
  EXPECT_LT(settled.front(), -0.27);
  EXPECT_GT(settled.back(), 0.27);

  EXPECT_NEAR(in_one_frame(pager, ridge_sun(3.606), ask_at(42.01e3)).value().front(), settled.front() + 1,
              0.01);
  EXPECT_EQ(pager.missing(), 1);
}

TEST_F(ShadowMaps, SkylineFromOrbitIsTheLimb) {
  use({.body = BodyKind::moon});
  ShadowPager pager(ground, {}, hold_map);
  for (const double height : {1.7, 5e3, 100e3, 20e6}) {
    const double dip = glm::degrees(std::acos(moon_radius / (moon_radius + height)));
    const auto ask = [&] { return pager.skyline_at(0, to_planet(moon, {east_of_ridge(50e3), height}), 0); };
    EXPECT_NEAR(once_settled(pager, ridge_sun(1 - dip), ask).front(), 1, 0.03) << height;
  }
}

}  // namespace
}  // namespace earthrise::terrain

#include "terrain/moonscape/moonscape.h"

#include "support/hapke.h"
#include "support/lunar.h"
#include "terrain/fixture.h"
#include "terrain/tiles/tile_builder.h"

namespace earthrise::terrain {
namespace {
namespace lunar {

using testing::lunar_step;

/// The middle of a face, a corner of the cube, and the pole.
constexpr std::array<LatLon, 3> sites{{{0.3, 0.2}, {35.26439, 45}, {-90, 0}}};

Cap cap_of(const LatLon& middle, double square_metres) {
  return {up_at(middle), std::sqrt(square_metres / std::numbers::pi) / moon.equatorial_radius};
}

/// In a square metre, from `least` to twice that, where those wider than D cover k exp(-q D).
double rocks_by_law(double cover, double least) {
  const double q = 0.5648 + 0.01285 / cover;
  double count = 0;
  for (int i = 0; i < 200; ++i) {
    const double from = least * (1 + i / 200.0);
    const double to = from + least / 200;
    count += cover * (std::exp(-q * from) - std::exp(-q * to)) / (std::numbers::pi / 4 * from * to);
  }
  return count;
}

Outline square_at(const LatLon& middle, double half) {
  return Outline(std::array{lunar_step(middle, -half, -half), lunar_step(middle, half, -half),
                            lunar_step(middle, half, half), lunar_step(middle, -half, half)});
}

class Moonscapes : public TerrainTest {
 public:
  Ground with(const MoonscapePlan& plan, const std::vector<Source>& rasters = {}) {
    return {{.rasters = rasters, .moonscape = std::make_shared<MoonscapePlan>(plan)}, {}, log};
  }
  static Tile tile_of(const Ground& ground, const TileKey& key) {
    Reading reading;
    return build_tile(ground, key, false, {}, reading);
  }
};

TEST_F(Moonscapes, CratersFollowTheirLawInEachOctave) {
  constexpr double expected = 400;
  const Ground ground = with({.seed = 3});
  for (const LatLon& site : sites) {
    for (int octave = 0; octave < 14; ++octave) {
      const double least = smallest_crater * (1 << octave);
      std::vector<Crater> found;
      ground.layers().moonscape()->find_craters(
          octave, cap_of(site, expected / (0.079 / (least * least) - 0.079 / (4 * least * least))), found);
      EXPECT_NEAR(static_cast<double>(found.size()) / expected, 1, 0.15) << least << " m at " << site.lat;
      // Of those in an octave, two thirds are in its lower half.
      const auto lower = std::ranges::count_if(
          found, [&](const Crater& it) { return it.diameter < least * std::numbers::sqrt2; });
      EXPECT_NEAR(static_cast<double>(lower) / static_cast<double>(found.size()), 2.0 / 3, 0.08);
    }
  }
}

TEST_F(Moonscapes, RocksFollowTheirLawInEachOctave) {
  constexpr double expected = 400;
  for (const auto& [cover, octaves] : {std::pair(0.01, 8), {0.08, 9}}) {
    const Ground ground = with({.seed = 3, .abundance = {.rocks = cover}});
    for (const LatLon& site : sites) {
      for (int octave = 0; octave < octaves; ++octave) {
        const double least = smallest_rock * (1 << octave);
        std::vector<Rock> found;
        ground.layers().moonscape()->find_rocks(octave, cap_of(site, expected / rocks_by_law(cover, least)),
                                                found);
        EXPECT_NEAR(static_cast<double>(found.size()) / expected, 1, 0.15)
            << least << " m at " << site.lat << ", " << cover;
      }
    }
  }
}

TEST_F(Moonscapes, AListedCraterHasItsDepthItsRimAndBlocksAroundIt) {
  const LatLon site = sites[0];
  const Ground ground = with({.abundance = {.craters = 0}, .craters = {{up_at(site), 100, 15, 1}}});
  const double rim = ground.at(lunar_step(site, 0, 50)).height;
  EXPECT_NEAR(rim - ground.at(site).height, 15, 0.6);
  EXPECT_NEAR(rim, 0.036 * 100, 0.8);
  EXPECT_EQ(ground.at(lunar_step(site, 101, 0)).height, 0);
  const auto blocks_at = [&](const LatLon& where) {
    return ground.layers().moonscape()->rocks_in(cap_of(where, 25000), 0.8).size();
  };
  EXPECT_GT(blocks_at(site), 3 * blocks_at(lunar_step(site, 500, 0)));
}

TEST_F(Moonscapes, RefinesToTwentyCentimetres) {
  const Ground ground = with({.seed = 1});
  std::vector<Crater> found;
  ground.layers().moonscape()->find_craters(0, cap_of(sites[0], 600), found);
  std::erase_if(found, [](const Crater& it) { return it.freshness < 0.9 || it.diameter > 0.22; });
  ASSERT_GT(found.size(), 10U);
  double sum = 0;
  for (const Crater& crater : found) {
    const LatLon middle = lat_lon_of(crater.up);
    const double rims =
        ground.at(lunar_step(middle, 0.1, 0)).height + ground.at(lunar_step(middle, -0.1, 0)).height;
    sum += rims / 2 - ground.at(middle).height;
  }
  EXPECT_NEAR(sum / static_cast<double>(found.size()), 0.1 * 0.2, 0.005);
}

TEST_F(Moonscapes, AveragesOutToTheMeasuredGround) {
  RasterSpec spec = degrees({10, -0.05, 10.1, 0.05}, 0.0005);
  spec.crs = "IAU_2015:30100";
  const Surface slope = [](double lon, double lat) { return 3000 * (lon - 10) + 1000 * lat; };
  const Ground ground = with({.seed = 8}, {dem("slope.tif", spec, slope)});
  double sum = 0;
  double squares = 0;
  for (int i = 0; i < 10000; ++i) {
    const LatLon where{0.0006 * (i % 100 - 50), 10.02 + 6e-6 * i};
    const double added = ground.at(where).height - slope(where.lon, where.lat);
    sum += added / 10000;
    squares += added * added / 10000;
  }
  EXPECT_GT(std::sqrt(squares), 0.3);
  EXPECT_LT(std::abs(sum), 0.05 * std::sqrt(squares));
}

TEST_F(Moonscapes, IsTheSameAcrossBordersLevelsAndRuns) {
  const Ground ground = with({.seed = 5});
  const Ground again = with({.seed = 5});
  const auto point_of = [](const Tile& tile, int i, int j) {
    return tile.shape.origin + glm::dvec3(tile.vertices[j * mesh_side + i].position);
  };
  // The second pair lies across an edge of the cube.
  constexpr int last = (1 << 16) - 1;
  for (const auto& [key, beside] : {std::pair<TileKey, TileKey>{{0, 16, 900, 700}, {0, 16, 901, 700}},
                                    {{0, 16, last, 700}, {1, 16, 700, last}}}) {
    const Tile tile = tile_of(ground, key);
    const Tile next = tile_of(again, beside);
    for (int j = 0; j < mesh_side; ++j) {
      const glm::dvec3 there = key.face == beside.face ? point_of(next, 0, j) : point_of(next, j, mesh_cells);
      ASSERT_LT(glm::distance(point_of(tile, mesh_cells, j), there), 1e-4) << j;
    }

    const auto names_of = [](const Tile& of, float least, std::multiset<uint32_t>& names) {
      for (const TileRock& rock : of.rocks) {
        if (rock.form.diameter >= least) names.insert(rock.form.variety);
      }
    };
    std::multiset<uint32_t> own;
    std::multiset<uint32_t> of_children;
    ASSERT_GT(tile.rocks.size(), 100U);
    names_of(tile, 0, own);
    for (int quarter = 0; quarter < 4; ++quarter)
      names_of(tile_of(again, key.child(quarter)), tile.rocks.back().form.diameter, of_children);
    EXPECT_EQ(own, of_children);
  }
  EXPECT_EQ(ground.at(sites[1]).height, again.at(sites[1]).height);
  EXPECT_NE(ground.at(sites[1]).height, with({.seed = 6}).at(sites[1]).height);
}

TEST_F(Moonscapes, APadIsLevelAndClearWithinItsBerm) {
  const LatLon site = sites[2];
  const Ground ground = with({.pads = {{square_at(site, 20), 12.5, 1, 2, 10}}});
  EXPECT_DOUBLE_EQ(ground.at(lunar_step(site, 19, -7)).height, 12.5);
  EXPECT_THAT(ground.layers().moonscape()->rocks_in(cap_of(site, 1200), 0), IsEmpty());
  const LatLon crest = lunar_step(site, 25, 0);
  EXPECT_NEAR(ground.at(crest).height - with({}).at(crest).height, 2, 1e-3);
}

TEST_F(Moonscapes, APadWithNoHeightLiesOnTheCrateredGround) {
  const Outline square = square_at(sites[0], 5);
  const Ground cratered = with({});
  double mean = 0;
  for (const glm::dvec3& corner : square.corners()) mean += cratered.at(lat_lon_of(corner)).height / 4;
  ASSERT_GT(std::abs(mean), 0.5);
  EXPECT_NEAR(with({.pads = {{square}}}).at(sites[0]).height, mean, 1e-3);
}

TEST_F(Moonscapes, TheLevelsOfARockModelKeepItsHollows) {
  constexpr uint32_t around = 100;
  RockMesh ring;
  for (uint32_t i = 0; i < around * around; ++i) {
    const glm::uvec2 place(i % around, i / around);
    const glm::dvec2 turn = glm::dvec2(place) * (2 * std::numbers::pi / around);
    const double out = 0.7 + 0.3 * std::cos(turn.y);
    ring.positions.emplace_back(out * std::cos(turn.x), out * std::sin(turn.x), 0.3 * std::sin(turn.y));
    const auto beside = [&](uint32_t x, uint32_t y) {
      return (place.y + y) % around * around + (place.x + x) % around;
    };
    ring.indices.insert(ring.indices.end(), {i, beside(1, 0), beside(1, 1), i, beside(1, 1), beside(0, 1)});
  }
  const RockShape shape = make_rock_shapes({ring}).back();
  for (size_t level = 2; level < 5; ++level) {
    const RockMesh& mesh = shape.levels[level];
    EXPECT_LT(mesh.indices.size(), ring.indices.size() / 4);
    ASSERT_GT(mesh.indices.size(), 100U);
    for (size_t i = 0; i < mesh.indices.size(); i += 3) {
      const glm::vec3 middle = (mesh.positions[mesh.indices[i]] + mesh.positions[mesh.indices[i + 1]] +
                                mesh.positions[mesh.indices[i + 2]]) /
                               3.0F;
      ASSERT_NEAR(std::hypot(std::hypot(middle.x, middle.y) - 0.7, middle.z), 0.3,
                  std::ldexp(0.6, -static_cast<int>(level)))
          << level;
    }
  }
}

TEST_F(Moonscapes, ARegionHasItsOwnAbundance) {
  const LatLon site = sites[0];
  const Ground ground = with({.regions = {{square_at(site, 100), {0.5, 0.05}}}});
  const auto count = [&](const LatLon& where) {
    std::vector<Crater> craters;
    std::vector<Rock> rocks;
    ground.layers().moonscape()->find_craters(2, cap_of(where, 30000), craters);
    ground.layers().moonscape()->find_rocks(3, cap_of(where, 30000), rocks);
    return glm::dvec2(craters.size(), rocks.size());
  };
  const glm::dvec2 ratios = count(site) / count(lunar_step(site, 300, 0));
  EXPECT_NEAR(ratios.x, 0.5, 0.07);
  EXPECT_NEAR(ratios.y / (rocks_by_law(0.05, 0.2) / rocks_by_law(0.01, 0.2)), 1, 0.15);
}

TEST(Hapke, FollowsTheBookAndItsCheapFormStaysNear) {
  EXPECT_NEAR(std::numbers::pi * testing::bidirectional_reflectance(1e-7, 1e-7, 0), 0.27, 0.005);
  std::vector<double> misses;
  for (const double i : {3.0, 25.0, 50.0, 70.0, 82.0, 88.5}) {
    for (const double e : {1.0, 24.0, 55.0, 75.0, 86.0}) {
      for (const double apart : {0.0, 20.0, 70.0, 120.0, 175.0}) {
        const glm::dvec2 cosines = glm::cos(glm::radians(glm::dvec2(i, e)));
        const double cos_phase = cosines.x * cosines.y + std::sin(glm::radians(i)) *
                                                             std::sin(glm::radians(e)) *
                                                             std::cos(glm::radians(apart));
        const double expected = testing::hapke_reference(cosines.x, cosines.y, cos_phase);
        const glm::vec3 given(cosines, cos_phase);
        EXPECT_NEAR(hapke_response(given.x, given.y, given.z) / expected, 1, 0.002)
            << i << " " << e << " " << apart;
        misses.push_back(std::abs(
            given.x * rough_hapke_gain(given.x + given.y, std::sqrt(0.5F - given.z / 2)) / expected - 1));
      }
    }
  }
  std::ranges::sort(misses);
  EXPECT_LT(misses[misses.size() * 9 / 10], 0.1);
}

}  // namespace lunar
}  // namespace
}  // namespace earthrise::terrain

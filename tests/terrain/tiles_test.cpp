// Tiles, and the pager that chooses them.

#include <map>

#include "terrain/fixture.h"
#include "terrain/tiles/hidden_blocks.h"
#include "terrain/tiles/tile_builder.h"

namespace earthrise::terrain {
namespace {

constexpr LatLon peak{45.25, 10.25};

double mountains(double lon, double lat) {
  return 2000 + 900 * std::sin(lon * 70) * std::cos(lat * 90) + 150 * std::sin(lon * 410 + lat * 530);
}

double continents(double lon, double lat) {
  return 1000 + 2000 * std::sin(glm::radians(lon) * 9) * std::sin(glm::radians(lat) * 8);
}

/// Where a place lies on the cube: its face, and 0..1 along each of the face's sides.
std::pair<int, glm::dvec2> on_cube(const LatLon& where) {
  for (int face = 0;; ++face) {
    const glm::dvec3 local = up_at(where) * face_axes(face);
    if (local.z >= std::max(std::abs(local.x), std::abs(local.y)))
      return {face, glm::atan(glm::dvec2(local) / local.z) * (2 / std::numbers::pi) + 0.5};
  }
}

TileKey tile_holding(const LatLon& where, int level) {
  const auto [face, point] = on_cube(where);
  const glm::ivec2 index(point * std::ldexp(1.0, level));
  return {face, level, index.x, index.y};
}

/// The point of a tile's mesh over (0..1, 0..1), in the planet frame, placed as the vertex shader does.
glm::dvec3 drawn_point(const Tile& tile, glm::dvec2 point, double density, double morph) {
  const int whole = static_cast<int>(std::ceil(density));
  const int stride = mesh_cells >> whole;
  const auto vertex_at = [&](glm::ivec2 post) {
    post *= stride;
    const TileVertex& vertex = tile.vertices[post.y * mesh_side + post.x];
    const double absent = density_of_vertex(post.x, post.y) == whole ? whole - density : 0;
    const double rise = std::lerp(double{vertex.to_parent}, vertex.coarser_to_parent, absent) * (1 - morph);
    return tile.shape.origin + glm::dvec3(vertex.position) + glm::dvec3(vertex.to_coarser) * absent +
           up_in_tile(tile.shape.key, glm::dvec2(post) / double{mesh_cells}) * rise;
  };
  point *= 1 << whole;
  const glm::ivec2 cell = glm::min(glm::ivec2(point), (1 << whole) - 1);
  const glm::dvec2 part = point - glm::dvec2(cell);
  const glm::dvec3 first = vertex_at(cell);
  const glm::dvec3 corner = vertex_at(cell + (part.x > part.y ? glm::ivec2(1, 0) : glm::ivec2(0, 1)));
  return first + (corner - first) * std::max(part.x, part.y) +
         (vertex_at(cell + 1) - corner) * std::min(part.x, part.y);
}

/// The greatest `measure` over a grid of points from (0, 0) to (1, 1).
double worst_over(int cells, const std::function<double(glm::dvec2)>& measure) {
  double worst = 0;
  for (int y = 0; y <= cells; ++y) {
    for (int x = 0; x <= cells; ++x)
      worst = std::max(worst, measure(glm::dvec2(x, y) / static_cast<double>(cells)));
  }
  return worst;
}

/// Mountains with posts 110 m apart, on a globe with hills and seas.
class Tiles : public TerrainTest {
 public:
  Tile build(const TileKey& key, bool with_textures = false) const {
    Reading reading;
    return build_tile(*ground, key, with_textures, {}, reading);
  }

  std::shared_ptr<const Ground> ground = std::make_shared<Ground>(
      Sources{.rasters = {dem("mountains.tif", degrees({10, 45, 10.5, 45.5}, 0.001), mountains),
                          {.path = dem("globe.tif", degrees({-180, -90, 180, 90}, 1), continents).path,
                           .sea = true}}},
      GroundOptions{}, log);
};

TEST_F(Tiles, VerticesLieOnTheGroundOrTheSeaOverIt) {
  const LatLon at_sea{11, -10};
  ASSERT_TRUE(ground->at(at_sea).water_height);
  for (const LatLon& where : {peak, at_sea, LatLon{45.2, 10.001}, {90, 0}, {-20, 180}}) {
    for (const int level : {11, 16}) {
      const Tile tile = build(tile_holding(where, level));
      const double worst = worst_over(mesh_cells, [&](glm::dvec2 point) {
        const Geodetic vertex = to_geodetic(earth, drawn_point(tile, point, max_density, 1));
        const GroundSample sample = ground->at(vertex.where);
        const double surface = sample.water_height.value_or(sample.height);
        return std::abs(vertex.height - ground->planet().sea_level(vertex.where) - surface);
      });
      // Places are interpolated within a lattice, to a few hundredths of the spacing of the vertices.
      EXPECT_LT(worst, 0.02 * tile_size(earth, level) / mesh_cells) << where.lat << " at level " << level;
    }
  }
}

TEST_F(Tiles, BoxHoldsAllFinerTiles) {
  const Tile finest = build(tile_holding(peak, 14));
  for (int level = 0; level <= 14; ++level) {
    const TileShape shape = build(tile_holding(peak, level)).shape;
    const double outside = worst_over(8, [&](glm::dvec2 point) {
      const glm::dvec3 local = (drawn_point(finest, point, max_density, 1) - shape.origin) * shape.axes;
      return glm::distance(local, glm::clamp(local, shape.low, shape.high));
    });
    EXPECT_EQ(outside, 0) << "level " << level;
  }
}

TEST_F(Tiles, NeighboursShareTheirBorders) {
  for (const int level : {6, 9, 12}) {
    const TileKey key = tile_holding(peak, level);
    const Tile tile = build(key);
    const Tile right = build({key.face, level, key.x + 1, key.y});
    const Tile above = build({key.face, level, key.x, key.y + 1});
    const double gap = worst_over(mesh_cells, [&](glm::dvec2 point) {
      return std::max(
          glm::distance(drawn_point(tile, {1, point.x}, 5.5, 1), drawn_point(right, {0, point.x}, 5.5, 1)),
          glm::distance(drawn_point(tile, {point.x, 1}, 5.5, 1), drawn_point(above, {point.x, 0}, 5.5, 1)));
    });
    EXPECT_LT(gap, 0.02 * tile_size(earth, level) / mesh_cells) << "level " << level;
  }
}

TEST_F(Tiles, EveryBorderVertexOfACubeFaceIsOnAnotherFaceToo) {
  std::array<std::vector<glm::dvec3>, face_count> borders;
  for (int face = 0; face < face_count; ++face) {
    const Tile tile = build({face, 0, 0, 0});
    for (int i = 0; i <= mesh_cells; ++i) {
      const double along = static_cast<double>(i) / mesh_cells;
      for (const glm::dvec2 point : {glm::dvec2(along, 0), {along, 1}, {0, along}, {1, along}})
        borders[face].push_back(drawn_point(tile, point, max_density, 1));
    }
  }
  double worst = 0;
  for (const auto& border : borders) {
    for (const glm::dvec3& vertex : border) {
      double nearest = INFINITY;
      for (const auto& other : borders) {
        if (&other == &border) continue;
        for (const glm::dvec3& twin : other) nearest = std::min(nearest, glm::distance(vertex, twin));
      }
      worst = std::max(worst, nearest);
    }
  }
  EXPECT_LT(worst, 20) << "with vertices 156 km apart";
}

TEST_F(Tiles, ChildStartsOutAsItsParentsMesh) {
  for (const int level : {2, 7, 8, 9, 10, 13}) {
    const Tile parent = build(tile_holding(peak, level));
    for (int quarter = 0; quarter < 4; ++quarter) {
      const Tile child = build(parent.shape.key.child(quarter));
      for (const double density : {2.3, 6.0}) {
        const double gap = worst_over(50, [&](glm::dvec2 point) {
          const glm::dvec2 in_parent = (point + glm::dvec2(quarter & 1, quarter >> 1)) / 2.0;
          return glm::distance(drawn_point(child, point, density - 1, 0),
                               drawn_point(parent, in_parent, density, 1));
        });
        EXPECT_LT(gap, 0.01 * tile_size(earth, level) / mesh_cells)
            << "level " << level << ", quarter " << quarter;
      }
    }
  }
}

TEST_F(Tiles, ChildsSecondMipmapIsItsParentsFirst) {
  // The greatest difference in colour or normal between two texels, in 255ths.
  const auto difference = [](const TileTextures& a, int in_a, const TileTextures& b, int in_b) {
    const auto normal = [](uint32_t bits) { return glm::ivec4(bits & 1023, bits >> 10 & 1023, 0, 0) / 4; };
    const glm::ivec4 each = glm::max(glm::abs(glm::ivec4(a.colour[in_a]) - glm::ivec4(b.colour[in_b])),
                                     glm::abs(normal(a.surface[in_a]) - normal(b.surface[in_b])));
    return std::max({each.x, each.y, each.z, each.w});
  };
  constexpr int half = texture_span / 2;
  for (const int level : {3, 8, 12}) {
    const Tile parent = build(tile_holding(peak, level), true);
    for (const int quarter : {0, 3}) {
      const Tile child = build(parent.shape.key.child(quarter), true);
      int unlike = 0;
      for (int i = 0; i < half * half; ++i) {
        const glm::ivec2 own = glm::ivec2(i % half, i / half) + texture_gutter / 2;
        const glm::ivec2 above = own + texture_gutter / 2 + (quarter & 1) * half;
        if (difference(*child.textures, texture_side * texture_side + own.y * texture_side / 2 + own.x,
                       *parent.textures, above.y * texture_side + above.x) > 4)
          ++unlike;
      }
      // Each tile locates its texels by its own lattice, which shows along sharp lines such as the snow's.
      EXPECT_LT(unlike, half * half / 50) << "level " << level << ", quarter " << quarter;
    }
  }
}

struct KeptTile : TilePayload {
  explicit KeptTile(const Tile& made) : tile{made.shape, made.vertices} {}
  [[nodiscard]] size_t bytes() const override { return 1 << 20; }
  Tile tile;
};

class Paging : public Tiles {
 public:
  static constexpr double pixel_angle = 0.004;

  Pager make_pager(bool live, size_t tiles = 10000) {
    return {ground,
            {{.mesh_pixels = 2, .texel_pixels = 3, .made_up_texel = 100}, tiles << 20, live},
            [](const Tile& tile, const std::stop_token&) { return std::make_shared<KeptTile>(tile); },
            log};
  }

  [[nodiscard]] Viewpoint over(const LatLon& where, double height) const {
    return {to_planet(earth, {where, ground->ellipsoid_height(where, height, Datum::ground)}), pixel_angle};
  }

  static std::vector<ChosenTile> settle(Pager& pager, const Viewpoint& viewpoint) {
    for (;;) {
      pager.begin_frame();
      std::vector<ChosenTile> chosen = pager.choose(viewpoint);
      pager.end_frame();
      if (pager.missing() == 0 && pager.stand_ins() == 0) return chosen;
      pager.wait(std::chrono::seconds(1));
    }
  }

  /// Where the surface is drawn at a place; the test fails unless exactly one tile holds it.
  static glm::dvec3 surface_at(const std::vector<ChosenTile>& chosen, const LatLon& where,
                               bool morphing = true) {
    std::vector<glm::dvec3> found;
    const auto [face, on_face] = on_cube(where);
    for (const ChosenTile& each : chosen) {
      const TileKey& key = each.tile->shape.key;
      const glm::dvec2 point = on_face * std::ldexp(1.0, key.level) - glm::dvec2(key.x, key.y);
      if (key.face != face || glm::floor(point) != glm::dvec2(0)) continue;
      found.push_back(drawn_point(dynamic_cast<const KeptTile&>(*each.tile->payload).tile, point,
                                  morphing ? each.density : std::ceil(each.density),
                                  morphing ? each.morph : 1));
    }
    EXPECT_EQ(found.size(), 1);
    return found.at(0);
  }

  /// Places up to 10 km around the peak.
  static std::vector<LatLon> watched_places() {
    std::vector<LatLon> places;
    places.reserve(100);
    for (int i = 0; i < 100; ++i)
      places.push_back({peak.lat + 0.0009 * i * std::sin(i), peak.lon + 0.0012 * i * std::cos(i)});
    return places;
  }
};

TEST_F(Paging, SurfaceMovesWithoutPoppingAsTheEyeComesDown) {
  Pager pager = make_pager(false);
  const std::vector<LatLon> places = watched_places();
  // The greatest movement in one step, in pixels; and, to show that this sees popping, without morphing.
  std::map<bool, double> greatest;
  std::map<std::pair<bool, size_t>, glm::dvec3> last;
  for (int step = 0; step < 3500; ++step) {
    const Viewpoint viewpoint = over(peak, 300e3 * std::pow(0.998, step));
    const std::vector<ChosenTile> chosen = settle(pager, viewpoint);
    for (const bool morphing : {true, false}) {
      for (size_t i = 0; i < places.size(); ++i) {
        const glm::dvec3 now = surface_at(chosen, places[i], morphing);
        const glm::dvec3 before = std::exchange(last[{morphing, i}], now);
        const double pixels = glm::distance(now, before) / (glm::distance(now, viewpoint.eye) * pixel_angle);
        if (step > 0) greatest[morphing] = std::max(greatest[morphing], pixels);
      }
    }
  }
  EXPECT_LT(greatest[true], 0.15);
  EXPECT_GT(greatest[false], 1);
}

TEST_F(Paging, BlocksAreDroppedOnlyWhenNearerGroundHidesThem) {
  Pager pager = make_pager(false);
  for (const double height : {20.0, 400.0}) {
    const Viewpoint viewpoint = over(peak, height);
    const std::vector<ChosenTile> all = settle(pager, viewpoint);
    std::vector<ChosenTile> kept = all;
    drop_hidden_blocks(kept, earth, viewpoint, 0);
    const auto is_hidden = [&](const glm::dvec3& point) {
      for (int step = 1; step < 300; ++step) {
        const Geodetic on_ray = to_geodetic(earth, glm::mix(viewpoint.eye, point, std::pow(step / 300.0, 2)));
        if (on_ray.height < ground->at(on_ray.where).height_ellipsoid) return true;
      }
      return false;
    };
    int dropped = 0;
    int seen = 0;
    for (const ChosenTile& each : all) {
      const auto found = std::ranges::find(kept, each.tile, &ChosenTile::tile);
      for (int block = 0; block < block_count; ++block) {
        if (found != kept.end() && (found->blocks >> block & 1) != 0) continue;
        ++dropped;
        const Tile& tile = dynamic_cast<const KeptTile&>(*each.tile->payload).tile;
        const auto visible = [&](glm::dvec2 part) {
          const glm::dvec2 point =
              (glm::dvec2(corner_of_block(block)) + part * double{block_cells}) / double{mesh_cells};
          return is_hidden(drawn_point(tile, point, each.density, each.morph)) ? 0 : 1;
        };
        seen += static_cast<int>(worst_over(2, visible));
      }
    }
    EXPECT_GT(dropped, static_cast<int>(all.size()) * block_count / 10) << height;
    EXPECT_EQ(seen, 0) << height;
  }
}

TEST_F(Paging, SettledChoiceDoesNotDependOnHistory) {
  const auto described = [](const std::vector<ChosenTile>& chosen) {
    std::vector<std::tuple<TileKey, TileKey, double, double>> tiles;
    tiles.reserve(chosen.size());
    for (const ChosenTile& each : chosen)
      tiles.emplace_back(each.tile->shape.key, each.textured->shape.key, each.density, each.morph);
    return tiles;
  };
  Pager fresh = make_pager(false);
  Pager travelled = make_pager(true);
  settle(travelled, over(peak, 200));
  settle(travelled, over({45.4, 10.1}, 50e3));
  const auto expected = described(settle(fresh, over(peak, 5000)));
  EXPECT_GT(expected.size(), 20);
  EXPECT_TRUE(described(settle(travelled, over(peak, 5000))) == expected);
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Paging, TightBudgetGivesLessDetailAndOneWarning) {
  constexpr size_t budget = 45;
  Pager ample = make_pager(false);
  Pager tight = make_pager(false, budget);
  settle(ample, over(peak, 200));
  ASSERT_GT(ample.bytes() >> 20, 2 * budget);
  for (const LatLon& where : {peak, LatLon{-30, 100}, {10, -80}, peak}) {
    const auto shows_the_place = [&](const ChosenTile& each) {
      const TileKey& key = each.tile->shape.key;
      return key.level >= 2 && key == tile_holding(where, key.level);
    };
    EXPECT_EQ(std::ranges::count_if(settle(tight, over(where, 200)), shows_the_place), 1) << where.lat;
    // Families that are being made when the budget runs out still arrive.
    EXPECT_LT(tight.bytes() >> 20, 2 * budget);
  }
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("--memory")));
}

}  // namespace
}  // namespace earthrise::terrain

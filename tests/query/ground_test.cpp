// Heights, lines of sight and moving spheres against the ground and the sea.

#include <future>

#include "query/fixture.h"
#include "terrain/tiles/pager.h"

namespace earthrise::query {
namespace {

using Clearance = std::function<double(const glm::dvec3&)>;

class GroundRays : public RaysTest {
 public:
  /// The hit must be on the surface, and a march in small steps must find no ground before it.
  static void expect_as_marched(const Segment& segment, const std::optional<Hit>& hit,
                                const Clearance& clearance, double steepest, double tolerance) {
    const glm::dvec3 direction = glm::normalize(segment.to - segment.from);
    const double end = hit ? hit->range : glm::distance(segment.from, segment.to);
    if (hit) {
      ASSERT_NEAR(clearance(segment.from + direction * end), 0, tolerance);
      expect_near(hit->point, segment.from + direction * end, 1e-6);
    }
    for (double range = 0; range < end;) {
      const double clear = clearance(segment.from + direction * range);
      ASSERT_GT(clear, -tolerance) << "at " << range << " of " << end;
      range += std::max(clear / steepest, end / 2000);
    }
  }

  /// Heights and lines of sight around a place, against `Ground::at`.
  void expect_agreement(const LatLon& centre, double reach, double height, double steepest) {
    constexpr int count = 60;
    const Scene asked = scene();
    int hits = 0;
    for (int i = 0; i < count && !HasFailure(); ++i) {
      for (int k = 0; k < 20; ++k) {
        const LatLon where = i + k == 0 ? centre : place_near(centre, reach);
        const terrain::GroundSample expected = state.ground->at(where);
        const Footing footing = asked.footing_at(where);
        ASSERT_NEAR(footing.height, expected.height_ellipsoid, 0.015) << where.lat << " " << where.lon;
        ASSERT_EQ(footing.has_data, !expected.source.empty());
        ASSERT_EQ(footing.water_height.has_value(), expected.water_height.has_value());
        ASSERT_NEAR(footing.water_height.value_or(footing.height), surface_height(where), 0.015);
      }
      Segment segment = segment_near(centre, reach, reach, height);
      if (i % 4 == 0) segment.to = over_surface(to_geodetic(body(), segment.to).where, -1);
      const std::optional<Hit> hit = asked.first_hit(segment);
      hits += hit ? 1 : 0;
      expect_as_marched(
          segment, hit, [&](const glm::dvec3& point) { return clearance(point); }, steepest, 0.015);
    }
    EXPECT_GE(hits, count / 4);
    EXPECT_LT(hits, count);
  }

  /// The distance to the surface within `reach`, by ever finer searches of a lattice.
  [[nodiscard]] double distance_to_surface(const glm::dvec3& point, double reach) const {
    LatLon best = to_geodetic(body(), point).where;
    double least = HUGE_VAL;
    for (int round = 0; round < 4; ++round, reach /= 6) {
      const LatLon centre = best;
      for (int i = 0; i < 21 * 21; ++i) {
        const glm::dvec3 step(glm::dvec2(glm::ivec2(i % 21, i / 21) - 10) * (reach / 10), 0);
        const LatLon where =
            lat_lon_of(up_at(centre) + planet_from_ned(centre) * step / body().equatorial_radius);
        const double distance = glm::distance(point, over_surface(where, 0));
        if (distance < least) least = distance, best = where;
      }
    }
    return least;
  }
};

bool is_same(const std::optional<Hit>& a, const std::optional<Hit>& b) {
  return a ? b && a->range == b->range && a->point == b->point && a->normal == b->normal : !b;
}

/// What a live renderer does to the ground.
void keep_paging(const std::shared_ptr<const terrain::Ground>& ground, const glm::dvec3& eye,
                 const std::stop_token& stop, Log& log) {
  struct Nothing : terrain::TilePayload {
    [[nodiscard]] size_t bytes() const override { return 1; }
  };
  terrain::Pager pager(
      ground, {}, [](const terrain::Tile&, const std::stop_token&) { return std::make_shared<Nothing>(); },
      log);
  while (!stop.stop_requested()) {
    pager.begin_frame();
    std::ignore = pager.choose({eye, 0.004});
    pager.end_frame();
    pager.wait(std::chrono::milliseconds(5));
  }
}

TEST_F(GroundRays, ASmoothMoonHasItsHorizonAndItsContactsWhereASphereDoes) {
  load({.body = BodyKind::moon});
  const double radius = moon.equatorial_radius;
  for (const LatLon& where : {LatLon{0, 0}, {90, 0}, {35.26, 45}, {-20, 180}}) {
    const glm::dvec3 up = up_at(where);
    const glm::dvec3 ahead = planet_from_ned(where) * glm::dvec3(0.6, 0.8, 0);
    for (const double height : {2.0, 3000.0, 4e5, 4e8}) {
      for (const double size : {0.0, 1.5}) {
        const glm::dvec3 eye = up * (radius + height);
        const auto passing = [&](double gap) {
          const double cosine = (radius + size + gap) / (radius + height);
          return Segment{eye, eye + (ahead * cosine - up * std::sqrt(1 - cosine * cosine)) * 1e9, size};
        };
        EXPECT_FALSE(height == 2 && scene().first_hit(passing(0.01)));
        const double gap = height == 2 ? -10 : -5e4;
        const double least = radius + size + gap;
        const std::optional<Hit> hit = scene().first_hit(passing(gap));
        ASSERT_TRUE(hit);
        EXPECT_NEAR(hit->range,
                    std::sqrt(std::pow(radius + height, 2) - least * least) -
                        std::sqrt(std::pow(radius + size, 2) - least * least),
                    height == 2 ? 0.3 : 0.01);
        EXPECT_NEAR(glm::length(hit->point), radius, 0.002);
        expect_near(hit->normal, glm::normalize(hit->point), 1e-4);
      }
    }
  }
}

TEST_F(GroundRays, ASlopeHasItsNormalAndStopsASphereShortOfTheRay) {
  // It rises by 3 in 4 to the east, on the equator.
  const double metres = glm::radians(moon.equatorial_radius);
  load(
      {.rasters = {dem({.width = 60, .height = 60, .crs = "IAU_2015:30100", .bounds = {-.03, -.03, .03, .03}},
                       [&](double lon, double) { return 0.75 * metres * lon; })}});
  const glm::dvec3 normal(0.8, -0.6, 0);
  const glm::dvec3 origin(moon.equatorial_radius, 0, 0);
  expect_near(scene().footing_at({0, 0}).normal, normal, 1e-4);
  for (const double radius : {0.0, 0.3, 20.0}) {
    const Hit hit = scene().first_hit({origin + glm::dvec3(100, 0, 0), origin * 0.9, radius}).value();
    EXPECT_NEAR(hit.range, 100 - radius / 0.8, 0.002);
    expect_near(hit.normal, normal, 1e-4);
    expect_near(hit.point, origin + glm::dvec3(radius / 0.8, 0, 0) - normal * radius, 0.003);
  }
  const Hit resting = scene().first_hit({origin + normal * 5.0, origin + normal * 5.0, 20}).value();
  EXPECT_EQ(resting.range, 0);
  expect_near(resting.point, origin, 0.01);
}

TEST_F(GroundRays, LayersJointsAndTheEdgeOfAllDataAreTheGroundsOwn) {
  load(
      {.rasters = {
           dem({.width = 20, .height = 20, .bounds = {9.97, 44.98, 10.03, 45.02}}, crags(300, 60)),
           dem({.width = 30, .height = 60, .crs = "EPSG:32632", .bounds = {577900, 4982500, 578800, 4984300}},
               crags(320, 10)),
           dem({.width = 27, .height = 55, .crs = "EPSG:32632", .bounds = {578800, 4982500, 579700, 4984300}},
               crags(320, 10))}});
  expect_agreement({45, 10}, 1200, 40, 2);
  expect_agreement({45.02, 10.03}, 500, 200, 8);
}

TEST_F(GroundRays, ThePolesAndTheAntimeridianAreOrdinaryPlaces) {
  load({.rasters = {dem({.width = 720, .height = 360, .bounds = {-180, -90, 180, 90}}, crags(2000, 900))}});
  expect_agreement({-30, 180}, 20000, 100, 1.2);
  expect_agreement({90, 0}, 1000, 20, 8);
}

TEST_F(GroundRays, TheSeaHasASurfaceAndABed) {
  terrain::Source coast = dem({.width = 40, .height = 40, .bounds = {-30.02, 39.98, -29.98, 40.02}},
                              [](double lon, double lat) { return crags(9000 * (lon + 30), 20)(lon, lat); });
  coast.sea = true;
  load({.rasters = {coast}});
  expect_agreement({40, -30}, 700, 15, 2);
  for (const double radius : {0.0, 2.0}) {
    const auto drop_at = [&](const LatLon& where) {
      return scene().first_hit({over_surface(where, 50), over_surface(where, -50), radius}).value();
    };
    EXPECT_FALSE(drop_at({40, -29.99}).is_water);
    EXPECT_TRUE(drop_at({40, -30.01}).is_water);
    EXPECT_NEAR(drop_at({40, -30.01}).range, 50 - radius, 0.003);
  }
}

TEST_F(GroundRays, RealRastersOfEveryKindAgree) {
  SKIP_WITHOUT_SHARED_DATA();
  const auto real = [](const char* name) { return terrain::Source{testing::shared_data("terrain") / name}; };
  load({.rasters = {real("moon/shackleton_200m.tif"), real("moon/connecting_ridge_40m.tif")}});
  expect_agreement({-90, 0}, 12000, 300, 2);
  load({.rasters = {real("earth/SainteHelens.dem"), real("earth/st_helens_crater_10m.tif")}});
  expect_agreement({46.2, -122.19}, 2000, 100, 4);
}

TEST_F(GroundRays, ASphereStopsWhenItIsItsRadiusFromRuggedGround) {
  load(
      {.rasters = {dem({.width = 99, .height = 99, .bounds = {9.98, 44.98, 10.02, 45.02}}, crags(300, 15))}});
  for (const double radius : {0.2, 3.0, 3.0, 12.0, 12.0, 40.0}) {
    const Segment path{over_surface(place_near({45, 10}, 900), 90),
                       over_surface(place_near({45, 10}, 900), 0), radius};
    const Hit hit = scene().first_hit(path).value();
    const glm::dvec3 direction = glm::normalize(path.to - path.from);
    EXPECT_NEAR(clearance(hit.point), 0, 0.005);
    expect_near(hit.point + hit.normal * radius, path.from + direction * hit.range, 1e-4);
    for (const double before : {0.0, 0.3, 1.0, 3.0, 8.0}) {
      const double range = std::max(hit.range - before * radius, 0.0);
      EXPECT_GT(distance_to_surface(path.from + direction * range, radius), radius - 0.005);
    }
  }
}

TEST_F(GroundRays, TenThousandAnswersAgreeWithBruteForceAndDependOnNothingElse) {
  SKIP_WITHOUT_SHARED_DATA();
  const std::filesystem::path file = testing::shared_data("terrain/earth/mt_rainier_90m.tif");
  const LatLon summit{46.853, -121.76};
  load({.rasters = {{file}}});
  std::vector<Segment> segments(5000);
  std::vector<LatLon> places(5000);
  for (Segment& segment : segments) segment = segment_near(summit, 9000, 3000, 400);
  for (LatLon& where : places) where = place_near(summit, 12000);
  const std::vector<std::optional<Hit>> hits = scene().first_hits(segments);
  const std::vector<Footing> footings = scene().footings_at(places);

  const testing::ReferenceDem reference(file);
  const auto height_at = [&](const LatLon& where) {
    // It has no way to fill voids.
    const std::optional<double> height = reference.bilinear(where.lat, where.lon, 0);
    return height ? *height + state.ground->planet().sea_level(where) : surface_height(where);
  };
  const auto reference_clearance = [&](const glm::dvec3& point) {
    const Geodetic place = to_geodetic(earth, point);
    return place.height - height_at(place.where);
  };
  for (size_t i = 0; i < places.size() && !HasFailure(); ++i) {
    EXPECT_NEAR(footings[i].height, height_at(places[i]), 0.005);
    expect_as_marched(segments[i], hits[i], reference_clearance, 3, 0.005);
  }
  EXPECT_NEAR(std::ranges::count(hits, true, &std::optional<Hit>::has_value), 2500, 1500);

  for (const double camera_height : {30.0, 3e6}) {
    load({.rasters = {{file}}});
    const std::jthread camera([&](const std::stop_token& stop) {
      keep_paging(state.ground, to_planet(earth, {summit, 4400 + camera_height}), stop, log);
    });
    const Scene asked = scene();
    const auto count_changes = [&](int first, int step) {
      int changes = 0;
      for (int i = first; i >= 0 && i < std::ssize(places); i += step) {
        const Footing footing = asked.footing_at(places[i]);
        changes += footing.height != footings[i].height || footing.normal != footings[i].normal ? 1 : 0;
        changes += is_same(asked.first_hit(segments[i]), hits[i]) ? 0 : 1;
      }
      return changes;
    };
    std::future<int> backwards = std::async(std::launch::async, count_changes, 4999, -1);
    EXPECT_EQ(count_changes(0, 1) + backwards.get(), 0);
  }
}

TEST_F(GroundRays, ASmallBudgetIsKeptAndChangesNoAnswer) {
  load({.body = BodyKind::moon});
  constexpr size_t budget = 200'000;
  Rays frugal(log, budget);
  const Scene asked(frugal, std::make_shared<const world::Snapshot>(state), {});
  for (int i = 0; i < 40; ++i) {
    const Segment segment = segment_near({10, 20}, 9000, 12000, 10);
    EXPECT_TRUE(is_same(asked.first_hit(segment), scene().first_hit(segment)));
    EXPECT_LE(frugal.bytes(), budget);
  }
  EXPECT_GT(rays.bytes(), 2 * budget);
}

TEST_F(GroundRays, EachSceneKeepsItsOwnTerrain) {
  const auto plain_at = [&](double height) {
    terrain::Source plain = dem({.width = 9, .height = 9, .bounds = {9, 44, 11, 46}}, crags(height, 0));
    plain.datum = Datum::ellipsoid;
    load({.rasters = {plain}});
    return scene();
  };
  const Scene first = plain_at(100);
  EXPECT_NEAR(first.footing_at({45, 10}).height, 100, 1e-3);
  EXPECT_NEAR(plain_at(200).footing_at({45, 10}).height, 200, 1e-3);
  EXPECT_NEAR(first.footing_at({45.2, 10}).height, 100, 1e-3);
}

TEST_F(GroundRays, OddSegmentsHaveAnswers) {
  load({});
  const Scene asked = scene();
  const LatLon where{45, 10};
  const glm::dvec3 up = up_at(where);
  const glm::dvec3 air = over_surface(where, 100);
  const auto range = [&](const Segment& segment) { return asked.first_hit(segment).value_or(Hit{-1}).range; };
  for (const double radius : {0.0, 1.0}) {
    EXPECT_EQ(range({air, air, radius}), -1);
    EXPECT_EQ(range({air, {NAN, 0, 0}, radius}), -1);
    EXPECT_EQ(range({{0, INFINITY, 0}, air, radius}), -1);
    EXPECT_EQ(range({air, up * 1e300, radius}), -1);
    EXPECT_NEAR(range({air, up * -1e300, radius}), 100 - radius, 0.005);
    EXPECT_NE(range({up * 1e300, air, radius}), 0);
    for (const glm::dvec3& buried : {over_surface(where, -1), air * 0.5, glm::dvec3(0)}) {
      EXPECT_EQ(range({buried, air, radius}), 0);
      EXPECT_EQ(range({buried, buried, radius}), 0);
    }
  }
  EXPECT_EQ(range({air, air, NAN}), -1);
  EXPECT_EQ(range({air, air, 1e300}), 0);
  EXPECT_EQ(range({over_surface(where, -0.002), air}), -1);
  EXPECT_NEAR(range({over_surface(where, 0), air * 0.9}), 0, 0.002);
  EXPECT_FALSE(asked.footing_at({NAN, INFINITY}).has_data);
}

}  // namespace
}  // namespace earthrise::query

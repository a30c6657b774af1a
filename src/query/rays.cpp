#include "query/rays.h"

#include <list>

#include "features/fixtures.h"
#include "query/ground/probe.h"
#include "query/solids/buildings.h"
#include "query/solids/crowd.h"
#include "query/solids/rocks.h"

namespace earthrise::query {
namespace {

/// What is cached of one ground and its databases.
struct Land {
  Land(const world::Snapshot& world, Solids& solids, size_t budget, Log& log)
      : ground(world.ground), databases(world.databases), atlas(world.ground->layers(), budget / 2) {
    for (const auto& database : databases)
      buildings.emplace_back(database, solids, budget / 4 / databases.size(), log);
    if (world.ground->layers().moonscape() != nullptr) rocks.emplace(world.ground->layers());
  }

  [[nodiscard]] bool serves(const world::Snapshot& world) const {
    return ground.lock() == world.ground && databases == world.databases;
  }

  /// Whoever uses the atlas holds the ground.
  std::weak_ptr<const terrain::Ground> ground;
  world::Databases databases;
  Atlas atlas;
  std::list<Buildings> buildings;
  std::optional<Rocks> rocks;
};

void probe_fixtures(const features::Fixtures& fixtures, Solids& solids, Search& search) {
  const auto may_touch = [&](const terrain::Ball& ball) {
    return stretch_in_ball(search.ray, search.limit(), ball.centre, ball.radius).has_value();
  };
  fixtures.tree().visit(may_touch, [&](size_t index) {
    const features::Fixture& fixture = fixtures.all()[index];
    model::Posture posture;
    model::take_posture(*fixture.model, model::rest_values(*fixture.model), finest_sight, posture);
    solids.of(fixture.model)->probe(search, fixture.pose, posture, {}, glm::dmat4(glm::dmat3(fixture.scale)));
  });
}

Footing with_waves(Footing footing, const world::Snapshot& world, const LatLon& where, RunTime now) {
  if (footing.water_height && world.environment.conditions.waves)
    *footing.water_height += world.environment.swell_at(
        where, *footing.water_height - world.ground->planet().sea_level(where), now);
  return footing;
}

}  // namespace

class Rays::Caches {
 public:
  Caches(Log& log, size_t budget) : solids(budget / 4), log_(log), budget_(budget) {}

  /// That of an earlier terrain lasts as long as its scenes do.
  std::shared_ptr<Land> land_of(const world::Snapshot& world) {
    const std::scoped_lock lock(mutex_);
    if (!land_ || !land_->serves(world)) land_ = std::make_shared<Land>(world, solids, budget_, log_);
    return land_;
  }

  size_t bytes() {
    const std::scoped_lock lock(mutex_);
    if (!land_) return solids.bytes();
    size_t sum = solids.bytes() + land_->atlas.bytes();
    for (const Buildings& buildings : land_->buildings) sum += buildings.bytes();
    return sum;
  }

  Solids solids;

 private:
  Log& log_;
  size_t budget_;
  std::mutex mutex_;
  std::shared_ptr<Land> land_;
};

Rays::Rays(Log& log, size_t memory_budget) : caches_(std::make_unique<Caches>(log, memory_budget)) {}

Rays::~Rays() = default;

size_t Rays::bytes() const { return caches_->bytes(); }

class Scene::Obstacles {
 public:
  Obstacles(Rays::Caches& caches, const world::Snapshot& world, RunTime now)
      : land_(caches.land_of(world)),
        crowd_(world.entities, now, caches.solids),
        fixtures_(world.fixtures),
        solids_(caches.solids),
        has_planet_(world.has_planet) {}

  [[nodiscard]] AtlasReader reader() const { return AtlasReader(land_->atlas); }

  std::optional<Hit> first_hit(AtlasReader& ground, const Segment& segment) {
    if (!is_finite(segment)) return {};
    Search search{ray_along(segment)};
    if (has_planet_ && (segment.mask & 1) != 0) {
      probe_ground(ground, search);
      for (Buildings& buildings : land_->buildings) buildings.probe(search);
      if (land_->rocks) land_->rocks->probe(search);
      if (fixtures_) probe_fixtures(*fixtures_, solids_, search);
    }
    crowd_.probe(search, segment.ignored, segment.mask);
    if (!search.hit) return {};
    search.hit->range = std::max(search.hit->range, 0.0);
    return search.hit;
  }

 private:
  std::shared_ptr<Land> land_;
  Crowd crowd_;
  std::shared_ptr<const features::Fixtures> fixtures_;
  Solids& solids_;
  bool has_planet_;
};

Scene::Scene(Rays& rays, std::shared_ptr<const world::Snapshot> world, RunTime now)
    : world_(std::move(world)),
      now_(now),
      obstacles_(std::make_shared<Obstacles>(*rays.caches_, *world_, now)) {}

Footing Scene::footing_at(const LatLon& where) const {
  AtlasReader ground = obstacles_->reader();
  return with_waves(find_footing(ground, where), *world_, where, now_);
}

std::optional<Hit> Scene::first_hit(const Segment& segment) const {
  AtlasReader ground = obstacles_->reader();
  return obstacles_->first_hit(ground, segment);
}

std::vector<Footing> Scene::footings_at(std::span<const LatLon> places) const {
  AtlasReader ground = obstacles_->reader();
  std::vector<Footing> footings;
  footings.reserve(places.size());
  for (const LatLon& where : places)
    footings.push_back(with_waves(find_footing(ground, where), *world_, where, now_));
  return footings;
}

std::vector<std::optional<Hit>> Scene::first_hits(std::span<const Segment> segments) const {
  AtlasReader ground = obstacles_->reader();
  std::vector<std::optional<Hit>> hits;
  hits.reserve(segments.size());
  for (const Segment& segment : segments) hits.push_back(obstacles_->first_hit(ground, segment));
  return hits;
}

}  // namespace earthrise::query

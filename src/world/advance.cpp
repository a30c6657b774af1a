#include "world/advance.h"

#include <algorithm>

#include "world/fittings.h"
#include "world/footings.h"
#include "world/mounts.h"
#include "world/spacecraft.h"
#include "world/things.h"

namespace earthrise::world {
namespace {

/// With the way that its rates have taken it since its last pose.
std::shared_ptr<const Tracks> tracks_by_rates(const Entity& entity, RunTime time, const Body& body) {
  const Course& course = *entity.course;
  const RunTime start = course.fixes.back().time;
  const double speed = std::max({glm::length(velocity_of(reckoned_at(course, start, &body), &body)),
                                 glm::length(entity.velocity), 1e-3});
  const double step = Tracks::stride / speed;
  const double steps = std::floor(std::min(to_seconds(time - start) / step, 1e12));
  const double skipped = std::max(steps - std::ceil(entity.tracks->length / Tracks::stride) - 1, 0.0);
  std::vector<glm::dvec3> way;
  for (int n = 1; n <= steps - skipped; ++n)
    way.push_back(reckoned_at(course, start + from_seconds((skipped + n) * step), &body).pose.position);
  auto tracks = std::make_shared<Tracks>(*entity.tracks);
  if (skipped > 0) tracks->points.clear(), tracks->forgotten += (skipped + 1) * Tracks::stride;
  return extended(tracks, way, entity.clamp != Clamp::none);
}

std::optional<Footing> footing_under(const Entity& entity, const terrain::Ground& ground,
                                     const Advance& how) {
  const LatLon where = to_geodetic(ground.planet().body(), entity.pose.position).where;
  return how.footings != nullptr ? how.footings->under(entity, ground, where) : footing_at(ground, where);
}

}  // namespace

void advance(Entity& entity, const Snapshot& world, RunTime time, const Advance& how) {
  const Body& body = world.ground->planet().body();
  if (entity.mount) {
    if (entity.course) entity.mount->pose = pose_on(*entity.course, time, how.smoothing, nullptr);
    return;
  }
  const bool is_on_path = follow_path(entity, world, time);
  if (!entity.placed) return;
  if (const Course* course = is_on_path ? nullptr : entity.course.get()) {
    entity.pose = pose_on(*course, time, how.smoothing, &body);
    if (course->rates.moves()) entity.velocity = velocity_of(reckoned_at(*course, time, &body), &body);
    if (course->rates.moves() && entity.tracks) entity.tracks = tracks_by_rates(entity, time, body);
  }
  if (entity.clamp == Clamp::none) return;
  entity.over = footing_under(entity, *world.ground, how);
  entity.placed = entity.over.has_value();
  if (entity.over)
    entity.pose =
        stood_on(afloat(*entity.over, entity, world.environment, time), entity.pose, entity.clamp, body);
}

std::shared_ptr<const Snapshot> advanced_to(std::shared_ptr<const Snapshot> world, RunTime time, Log& log,
                                            const Advance& how) {
  world = with_spacecraft_at(std::move(world), time, log);
  const auto moves = [](const Entity& entity) {
    return entity.mount || entity.course || entity.clamp != Clamp::none || entity.effects ||
           !entity.path.empty();
  };
  if (std::ranges::none_of(world->entities, moves)) return world;
  auto moved = std::make_shared<Snapshot>(*world);
  for (Entity& entity : moved->entities) advance(entity, *world, time, how);
  place_children(moved->entities, time);
  for (Entity& entity : moved->entities) {
    if (entity.effects && entity.placed && !entity.over && world->has_planet)
      entity.over = footing_under(entity, *world->ground, how);
  }
  if (how.footings != nullptr) how.footings->look_up(world->ground);
  return moved;
}

}  // namespace earthrise::world

#include "world/advance.h"

#include <algorithm>

#include "world/footings.h"
#include "world/mounts.h"
#include "world/spacecraft.h"

namespace earthrise::world {

void advance(Entity& entity, const terrain::Ground& ground, RunTime time, const Advance& how) {
  const Body& body = ground.planet().body();
  if (entity.mount) {
    if (entity.course) entity.mount->pose = pose_on(*entity.course, time, how.smoothing, nullptr);
    return;
  }
  if (!entity.placed) return;
  if (const Course* course = entity.course.get()) {
    entity.pose = pose_on(*course, time, how.smoothing, &body);
    if (course->rates.moves()) entity.velocity = velocity_of(reckoned_at(*course, time, &body), &body);
  }
  if (entity.clamp == Clamp::none) return;
  const LatLon where = to_geodetic(body, entity.pose.position).where;
  const std::optional<Footing> footing =
      how.footings != nullptr ? how.footings->under(entity, ground, where) : footing_at(ground, where);
  entity.placed = footing.has_value();
  if (footing) entity.pose = stood_on(*footing, entity.pose, entity.clamp, body);
}

std::shared_ptr<const Snapshot> advanced_to(std::shared_ptr<const Snapshot> world, RunTime time, Log& log,
                                            const Advance& how) {
  world = with_spacecraft_at(std::move(world), time, log);
  const auto moves = [](const Entity& entity) {
    return entity.mount || entity.course || entity.clamp != Clamp::none;
  };
  if (std::ranges::none_of(world->entities, moves)) return world;
  auto moved = std::make_shared<Snapshot>(*world);
  for (Entity& entity : moved->entities) advance(entity, *world->ground, time, how);
  if (how.footings != nullptr) how.footings->look_up(world->ground);
  place_children(moved->entities, time);
  return moved;
}

}  // namespace earthrise::world

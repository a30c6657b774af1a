#include "query/solids/crowd.h"

#include "world/mounts.h"

namespace earthrise::query {

void Crowd::gather() {
  balls_.reserve(entities_.size());
  for (const world::Entity& entity : entities_) {
    if (entity.shown()) balls_.push_back({entity.pose.position, entity.radius, &entity});
  }
}

const Crowd::Posed& Crowd::posed(const world::Entity& entity) {
  std::unique_lock lock(mutex_);
  Posed& posed = posed_[entity.id];
  lock.unlock();
  std::call_once(posed.made, [&] {
    std::vector<double> values;
    world::values_at(entity, now_, values);
    world::take_posture(entity, values, finest_sight, posed.posture);
    posed.solid = solids_.of(entity.model);
    posed.skins = posed.solid->skins_in(posed.posture);
  });
  return posed;
}

void Crowd::probe(Search& search, std::optional<uint32_t> ignored, uint32_t mask) {
  if (entities_.empty()) return;
  std::call_once(gathered_, [&] { gather(); });
  for (const auto& [centre, radius, entity] : balls_) {
    if ((entity->mask & mask) == 0 || !stretch_in_ball(search.ray, search.limit(), centre, radius)) continue;
    if (ignored && world::descends_from(entities_, entity->id, *ignored)) continue;
    const Posed& figure = posed(*entity);
    Search own{search.ray};
    own.ray.length = search.limit();
    figure.solid->probe(own, entity->pose, figure.posture, figure.skins, entity->body_from_model);
    if (!own.hit) continue;
    own.hit->entity = entity->id;
    search.offer(*own.hit);
  }
}

}  // namespace earthrise::query

#include "query/answers.h"

namespace earthrise::query {

glm::dvec3 end_of_sight(const Scene& scene, const LatLon& where, double height) {
  constexpr double skin = 0.01;
  const Planet& planet = scene.world().ground->planet();
  const Footing footing = scene.footing_at(where);
  const double surface = footing.water_height.value_or(footing.height);
  height += planet.sea_level(where);
  return to_planet(planet.body(), {where, std::abs(height - surface) < skin ? surface + skin : height});
}

glm::dvec3 velocity_of(const Hit& hit, const world::Snapshot& world) {
  if (!hit.entity) return glm::dvec3(0);
  const world::Entity* entity = &world.entities[*hit.entity];
  while (entity->mount) entity = &world.entities[entity->mount->parent];
  return entity->velocity + glm::cross(entity->spin, hit.point - entity->pose.position);
}

}  // namespace earthrise::query

#include "query/answers.h"

#include "command/poses.h"
#include "core/error.h"
#include "world/local_frame.h"

namespace earthrise::query {
namespace {

void require_place(const Scene& scene, const LatLon& where, double height) {
  if (!scene.world().has_planet)
    throw InputError(
        "there is no planet to ask about. Begin with a terrain, or cast rays in the local frame.");
  if (command::is_valid({0, 0, where.lat, where.lon, height})) return;
  throw InputError(
      "{},{} is no place, or its height is impossible. Latitude comes first, and is within -90..90.",
      where.lat, where.lon);
}

/// Of an entity's surface at a point, in the planet frame: its own motion, and that of all that carry it.
glm::dvec3 surface_velocity(const world::Snapshot& world, uint32_t id, const glm::dvec3& point) {
  const world::Entity& entity = world.entities[id];
  const glm::dvec3 arm = point - entity.pose.position;
  if (!entity.mount) return entity.velocity + glm::cross(entity.spin, arm);
  const world::Mount& mount = *entity.mount;
  const glm::dquat& planet_from_parent = world.entities[mount.parent].pose.parent_from_body;
  return surface_velocity(world, mount.parent, point) + planet_from_parent * mount.velocity +
         glm::cross(planet_from_parent * mount.spin, arm);
}

}  // namespace

glm::dvec3 end_of_sight(const Scene& scene, const LatLon& where, double height) {
  constexpr double skin = 0.01;
  const Planet& planet = scene.world().ground->planet();
  const Footing footing = scene.footing_at(where);
  // Rays meet the sea where it would be still.
  const bool has_waves = footing.water_height && scene.world().environment.conditions.waves;
  const double surface =
      has_waves ? planet.sea_level(where) + scene.world().ground->at(where).water_height.value_or(0)
                : footing.water_height.value_or(footing.height);
  height += planet.sea_level(where);
  return to_planet(planet.body(), {where, std::abs(height - surface) < skin ? surface + skin : height});
}

double height_at(const Scene& scene, const LatLon& where) {
  require_place(scene, where, 0);
  return scene.footing_at(where).height - scene.world().ground->planet().sea_level(where);
}

double range_along(const Scene& scene, std::span<const double, 6> ends) {
  const auto end = [&](std::span<const double, 3> it) {
    require_place(scene, {it[0], it[1]}, it[2]);
    return end_of_sight(scene, {it[0], it[1]}, it[2]);
  };
  const std::optional<Hit> hit = scene.first_hit({end(ends.first<3>()), end(ends.last<3>())});
  return hit ? hit->range : NAN;
}

Contact contact_along(const Scene& scene, const world::LocalFrame& frame, const Segment& ray) {
  if (!(glm::length(ray.from) + glm::length(ray.to) < 4e9 && ray.radius >= 0 && ray.radius <= largest_radius))
    throw InputError("a ray is impossible. Keep its ends finite and within 1e9, and its radius from 0 to {}.",
                     largest_radius);
  const std::optional<Hit> hit = scene.first_hit({.from = frame.pose.to_parent(ray.from),
                                                  .to = frame.pose.to_parent(ray.to),
                                                  .radius = ray.radius,
                                                  .mask = ray.mask != 0 ? ray.mask : ~0U});
  if (!hit) return {.distance = glm::distance(ray.from, ray.to)};
  Contact contact{true, hit->entity, hit->range, frame.direction_of(hit->point - frame.pose.position),
                  frame.direction_of(hit->normal)};
  if (hit->entity)
    contact.velocity = frame.direction_of(surface_velocity(scene.world(), *hit->entity, hit->point));
  return contact;
}

}  // namespace earthrise::query

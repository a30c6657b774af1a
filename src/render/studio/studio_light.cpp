#include "render/studio/studio_light.h"

#include <numbers>

#include "world/local_frame.h"

namespace earthrise::render {

glm::dmat3 level_axes(const world::LocalFrame& frame) {
  const glm::dvec3 x(1, 0, 0);
  return glm::mat3_cast(frame.pose.parent_from_body) * glm::dmat3(x, glm::cross(frame.up, x), frame.up);
}

Outlook studio_outlook(const world::Snapshot& world, const sky::Heavens& heavens,
                       const sky::Atmosphere& atmosphere, const optics::View& view, RunTime now) {
  // What a level surface gets in all, when the key light gives 1,000.
  constexpr double white_lux = 1370;
  constexpr double key_radius = 0.06;
  const world::LocalFrame& frame = *world.frame;
  const glm::dvec3 to_key = level_axes(frame) * glm::normalize(glm::dvec3(-0.55, -0.36, 0.78));
  Outlook outlook{world,
                  heavens,
                  atmosphere,
                  view,
                  to_geodetic(world.ground->planet().body(), frame.pose.position),
                  {.sun = {to_key, key_radius, glm::dvec3(frame.illuminance)},
                   .companion = {to_key, key_radius, glm::dvec3(0)},
                   .sun_is_key = true,
                   .directness = 1}};
  outlook.now = now;
  outlook.lights = gather_lights(world, view.eye.position, now);
  outlook.ambient = outlook.lights.ambient;
  outlook.exposure = exposure_for(world.environment.exposure, std::numbers::pi / white_lux);
  outlook.studio = &frame;
  return outlook;
}

}  // namespace earthrise::render

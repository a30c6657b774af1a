#include "render/shading/outlook.h"

#include <numbers>

namespace earthrise::render {
namespace {

double exposure_for(const world::Exposure& setting, double adapted_lux) {
  // White, lit as the eye expects, comes to this before the tone curve.
  constexpr double white = 1.25;
  // By the saturation speed of ISO 12232.
  const double base =
      setting.ev ? 1 / (1.2 * std::exp2(*setting.ev)) : white * std::numbers::pi / adapted_lux;
  return base * std::exp2(setting.compensation);
}

}  // namespace

Outlook outlook_of(const world::Snapshot& world, const sky::Heavens& heavens,
                   const sky::Atmosphere& atmosphere, const optics::View& view, RunTime now) {
  const Body& body = world.ground->planet().body();
  const glm::dvec3& eye = view.eye.position;
  const sky::Daylight daylight = sky::daylight_at(body, heavens, eye);
  LitLights lights = gather_lights(world, eye, now);
  const double adapted = sky::adapted_illuminance(body, atmosphere, daylight, eye, lights.steady_lux);
  Outlook outlook{world,
                  heavens,
                  atmosphere,
                  view,
                  to_geodetic(body, eye),
                  daylight,
                  exposure_for(world.environment.exposure, adapted)};
  outlook.ambient = lights.ambient;
  outlook.now = now;
  outlook.lights = std::move(lights);
  return outlook;
}

bool needs_fill_light(const Outlook& outlook) {
  constexpr double faintest = 1e-4;
  constexpr double end_of_twilight = -30;
  const sky::Luminary& fill = outlook.daylight.fill();
  return sky::luminance(fill.illuminance) * outlook.exposure > faintest &&
         glm::degrees(sky::above_horizon(outlook.world.ground->planet().body(), outlook.place,
                                         fill.direction)) > end_of_twilight;
}

}  // namespace earthrise::render

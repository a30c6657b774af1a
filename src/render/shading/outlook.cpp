#include "render/shading/outlook.h"

#include <numbers>

#include "sky/adaptation.h"
#include "terrain/shadows/disc.h"

namespace earthrise::render {
namespace {

double open_lux(const Outlook& outlook) {
  const sky::Luminary& sun = outlook.daylight.sun;
  const auto sine = static_cast<float>(glm::dot(up_at(outlook.place.where), sun.direction));
  const auto height = static_cast<float>(outlook.world.environment.conditions.elevation / 1000);
  return luminance(sun.illuminance *
                   glm::dvec3(outlook.atmosphere.skylight(height, sine) +
                              outlook.atmosphere.transmittance(height, sine) * std::max(sine, 0.0F)));
}

}  // namespace

double exposure_for(const world::Exposure& setting, double suited) {
  // By the saturation speed of ISO 12232.
  const double base = setting.ev ? 1 / (1.2 * std::exp2(*setting.ev)) : suited;
  return base * std::exp2(setting.compensation);
}

Outlook outlook_of(const world::Snapshot& world, const sky::Heavens& heavens,
                   const sky::Atmosphere& atmosphere, const optics::View& view, RunTime now,
                   const std::function<double(const Outlook&)>& clearance_at_eye) {
  // White, lit as the eye expects, comes to this before the tone curve.
  constexpr double white = 1.25;
  const Body& body = world.ground->planet().body();
  const glm::dvec3& eye = view.eye.position;
  Outlook outlook{
      world, heavens, atmosphere, view, to_geodetic(body, eye), sky::daylight_at(body, heavens, eye)};
  outlook.now = now;
  outlook.lights = gather_lights(world, eye, now);
  outlook.ambient = outlook.lights.ambient;
  outlook.weather = weather_about(world, eye, now, open_lux(outlook));
  const features::Overcast left = features::overcast_at(outlook.weather.layers, outlook.weather.eye_height);
  const sky::Vicinity vicinity{outlook.lights.steady_lux, clearance_at_eye(outlook),
                               std::pow(std::min(left.direct + left.diffused, 1.0), 0.7)};
  outlook.key_at_eye =
      terrain::visible_share(vicinity.clearance, glm::degrees(outlook.daylight.key().radius));
  outlook.exposure = exposure_for(
      world.environment.exposure,
      white * std::numbers::pi / sky::adapted_illuminance(body, atmosphere, outlook.daylight, eye, vicinity));
  if (const std::optional<features::Flash>& flash = outlook.weather.flash) {
    const double kilometres = glm::distance(flash->position, eye) / 1000;
    outlook.ambient +=
        outlook.weather.flash_lux(outlook.exposure) / outlook.exposure / (4 + kilometres * kilometres);
  }
  return outlook;
}

bool needs_fill_light(const Outlook& outlook) {
  constexpr double faintest = 1e-4;
  constexpr double end_of_twilight = -30;
  const sky::Luminary& fill = outlook.daylight.fill();
  return luminance(fill.illuminance) * outlook.exposure > faintest &&
         glm::degrees(sky::above_horizon(outlook.world.ground->planet().body(), outlook.place,
                                         fill.direction)) > end_of_twilight;
}

}  // namespace earthrise::render

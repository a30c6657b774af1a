#include "render/shading/view_uniforms.h"

#include <algorithm>
#include <numbers>

#include "render/studio/studio_light.h"
#include "terrain/moonscape/moonscape.h"
#include "terrain/surface/layers.h"

namespace earthrise::render {
namespace {

/// 1 from sunset to late twilight, and 0 by day and by night.
double duskiness(const Stage& stage, const Outlook& outlook) {
  const double sun =
      glm::degrees(sky::above_horizon(stage.body, outlook.place, outlook.daylight.sun.direction));
  return glm::smoothstep(-16.0, -8.0, sun) * (1 - glm::smoothstep(0.0, 18.0, sun));
}

/// Pictures on the Earth are balanced for daylight, which the air has made yellower. To an eye that is
/// adapted to the dark, moonlight looks blue (Purkinje's shift); lamps are bright enough not to.
glm::dvec3 tint_of(const Stage& stage, const Outlook& outlook, const sky::Luminary& source) {
  if (stage.quality.film == Film::radiance || !stage.has_air()) return glm::dvec3(1);
  const double sine = glm::dot(up_at(outlook.place.where), source.direction);
  const double low = glm::smoothstep(-0.08, 0.02, sine) * (1 - glm::smoothstep(0.05, 0.4, sine));
  const glm::dvec3 by_day = glm::mix(glm::dvec3(0.98, 1, 1.04), glm::dvec3(1.02, 0.98, 1.13), low);
  if (&source == &outlook.daylight.sun) return by_day;
  return glm::mix(by_day, glm::dvec3(0.62, 1.02, 1.85),
                  glm::smoothstep(-1.0, 0.3, std::log10(outlook.exposure)));
}

}  // namespace

ViewUniforms uniforms_for(const Stage& stage, const Outlook& outlook, std::span<const ShadowWindow> windows) {
  constexpr double below_lunar_ground = -9200;
  const Body& body = stage.body;
  const glm::dvec3 air_from_offset = glm::dvec3(1, 1, body.equatorial_radius / body.polar_radius) / 1000.0;
  const glm::dvec3 eye = outlook.view.eye.position * air_from_offset;
  const double floor =
      stage.has_air() ? outlook.world.ground->planet().sea_level(outlook.place.where) : below_lunar_ground;
  const double planet_radius = (body.equatorial_radius + floor) / 1000;

  const sky::Daylight& daylight = outlook.daylight;
  const auto luminary = [&](const sky::Luminary& source, double directness, double at_eye) {
    const glm::dvec3 tint = tint_of(stage, outlook, source);
    return ViewUniforms::Luminary{source.direction,
                                  static_cast<float>(source.radius),
                                  glm::normalize(source.direction * air_from_offset),
                                  static_cast<float>(directness),
                                  source.illuminance * tint * outlook.exposure,
                                  static_cast<float>(at_eye)};
  };
  ViewUniforms uniforms{.clip_from_offset = optics::clip_from_offset(outlook.view),
                        .eye_in_air = eye,
                        .planet_radius = static_cast<float>(planet_radius),
                        .air_from_offset = air_from_offset,
                        .dip = static_cast<float>(std::acos(std::min(planet_radius / glm::length(eye), 1.0))),
                        .haze = outlook.atmosphere.haze(),
                        .key = luminary(daylight.key(), daylight.directness,
                                        glm::mix(1.0, outlook.key_at_eye, daylight.directness)),
                        .fill = luminary(daylight.fill(), 0, 1),
                        .night_glow = stage.has_air() ? sky::night_glow * outlook.exposure : glm::dvec3(0),
                        .exposure = static_cast<float>(outlook.exposure),
                        .ambient = outlook.ambient * outlook.exposure,
                        .pixel_angle = static_cast<float>(optics::pixel_angle(outlook.view)),
                        .principal_point = optics::principal_point(outlook.view)};
  if (outlook.studio != nullptr) {
    uniforms.clip_from_offset[3][2] = studio_near_plane;
    uniforms.studio_up = level_axes(*outlook.studio)[2];
    uniforms.studio_light = uniforms.key.illuminance.g / std::numbers::pi_v<float>;
  } else if (stage.quality.film != Film::radiance) {
    uniforms.aloft = static_cast<float>(glm::smoothstep(12e3, 150e3, outlook.place.height));
    uniforms.dusk = static_cast<float>(duskiness(stage, outlook)) * (1 - uniforms.aloft);
  }
  uniforms.weather = weather_uniforms(outlook, stage.quality);
  if (stage.has_air()) uniforms.sea = sea_uniforms(outlook, stage.quality);
  uniforms.north = planet_from_ned(outlook.place.where) * glm::dvec3(1, 0, 0);
  uniforms.east = planet_from_ned(outlook.place.where) * glm::dvec3(0, 1, 0);
  uniforms.is_matte = outlook.world.ground->layers().regolith().is_lambert || !stage.has_regolith() ? 1 : 0;
  if (const terrain::Moonscape* moonscape = outlook.world.ground->layers().moonscape())
    uniforms.crater_slopes = static_cast<float>(moonscape->slope_variance());
  uniforms.sky_box_white =
      static_cast<float>(outlook.world.environment.sky_box.luminance.value_or(-1) * outlook.exposure);
  std::ranges::transform(windows, uniforms.windows.begin(), [](const ShadowWindow& window) {
    return ViewUniforms::Window{window.map_from_offset, static_cast<float>(window.texel),
                                static_cast<float>(window.spread), static_cast<float>(window.edge)};
  });
  return uniforms;
}

}  // namespace earthrise::render

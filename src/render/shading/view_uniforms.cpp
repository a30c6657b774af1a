#include "render/shading/view_uniforms.h"

#include <algorithm>
#include <numbers>

namespace earthrise::render {
namespace {

constexpr double astronomical_unit = 1.495978707e11;
constexpr double solar_radius = 6.957e8;
/// Lux at one astronomical unit, above the air.
constexpr double solar_illuminance = 128000;
/// Lux that keep the ground just visible at night.
constexpr double night_illuminance = 0.25;

/// The lux that an eye here is adapted to. It depends on where the eye is, and never on where it looks.
double adapted_illuminance(const Body& body, const glm::dvec3& eye, const sky::Sun& sun, double sunlight) {
  const Geodetic place = to_geodetic(body, eye);
  const double sine = glm::dot(up_at(place.where), sun.direction);
  // Adaptation is partial, so that dusk looks darker than noon.
  const double near_ground = body.kind == BodyKind::earth ? 0.07 * std::exp(33 * std::min(sine, 0.0)) +
                                                                0.83 * std::pow(std::max(sine, 0.0), 0.8)
                                                          : 0.16 + 0.55 * std::max(sine, 0.0);
  const double from_orbit = body.kind == BodyKind::earth ? 0.85 : 0.5;
  const double aloft = glm::smoothstep(0.002, 0.15, place.height / body.equatorial_radius);
  return sunlight * glm::mix(near_ground, from_orbit, aloft) + 8 * night_illuminance;
}

}  // namespace

ViewUniforms uniforms_for(const optics::View& view, const Body& body, const sky::Sun& sun) {
  // White, lit as the eye expects, comes to this before the tone curve.
  constexpr double white = 1.25;
  const double sunlight = solar_illuminance * std::pow(astronomical_unit / sun.distance, 2);
  const double exposure =
      white * std::numbers::pi / adapted_illuminance(body, view.eye.position, sun, sunlight);
  const glm::dvec3 air_from_offset = glm::dvec3(1, 1, body.equatorial_radius / body.polar_radius) / 1000.0;
  const bool has_air = body.kind == BodyKind::earth;
  return {.clip_from_offset = optics::clip_from_offset(view),
          .eye_in_air = view.eye.position * air_from_offset,
          .planet_radius = static_cast<float>(body.equatorial_radius / 1000 - (has_air ? 0.1 : 9)),
          .air_from_offset = air_from_offset,
          .air_density = has_air ? 1.0F : 0.0F,
          .to_sun = sun.direction,
          .sun_illuminance = static_cast<float>(sunlight * exposure),
          .sun_radius = static_cast<float>(solar_radius / sun.distance),
          .pixel_angle = static_cast<float>(optics::pixel_angle(view)),
          .night_illuminance = static_cast<float>(has_air ? night_illuminance * exposure : 0)};
}

}  // namespace earthrise::render

#include "sky/adaptation.h"

#include <algorithm>
#include <array>
#include <numbers>

namespace earthrise::sky {
namespace {

/// From the lux on the ground to those that the eye is set for; straight between these points' logarithms.
double adapted_to(double lux) {
  constexpr std::array<glm::dvec2, 7> curve{
      {{0.008, 0.9}, {0.25, 1.7}, {4, 19}, {700, 2300}, {1e4, 1.9e4}, {1.1e5, 1.05e5}, {1e9, 1e9}}};
  size_t next = 1;
  while (next + 1 < curve.size() && curve[next].x < lux) ++next;
  const glm::dvec2 from = glm::log(curve[next - 1]);
  const glm::dvec2 to = glm::log(curve[next]);
  return std::exp(glm::mix(from.y, to.y, (std::log(std::max(lux, curve[0].x)) - from.x) / (to.x - from.x)));
}

/// From the light in the open to that in shadow, by stops.
double in_shade(double open, double shaded, double shade) {
  return open > shaded ? open * std::pow(shaded / open, shade) : open;
}

/// On the best-lit ground in sight, and on what flies beside the eye.
double light_in_air(const Atmosphere& air, const Geodetic& eye, const Luminary& source, double clearance) {
  double elevation = std::min(above_horizon(earth, eye, source.direction), std::numbers::pi / 2);
  // From orbit, twilight is only a thin arc.
  if (elevation < 0)
    elevation = std::max(elevation * (1 + 2 * glm::smoothstep(20e3, 300e3, eye.height)), -1.0);
  const auto sine = static_cast<float>(std::sin(elevation));
  // Haze lies low, so an eye above it sees it lit from above.
  const auto height = static_cast<float>(std::clamp(eye.height / 1000, 0.0, 4.0));
  // The arch of twilight is far brighter than the light on the ground would say.
  const glm::dvec3 sky =
      glm::dvec3(air.skylight(height, sine)) * (1 + 0.8 * glm::smoothstep(0.0, 0.12, -elevation));
  const glm::dvec3 level = air.transmittance(height, sine) * std::max(sine, 0.0F);
  const auto cos_zenith = static_cast<float>(glm::dot(up_at(eye.where), source.direction));
  const glm::dvec3 direct = air.transmittance(static_cast<float>(eye.height / 1000), cos_zenith);
  // High up the Sun sets within seconds, and the eye takes longer.
  const double risen = glm::smoothstep(0.0, 0.1, elevation);
  return in_shade(luminance(source.illuminance * (sky + level + 0.25 * risen * (1 - sine) * direct)),
                  luminance(source.illuminance * sky), glm::smoothstep(0.0, 5.0, -clearance));
}

/// Slopes and peaks are fully lit by a grazing Sun, and some degrees after it has set on the plain. An eye in
/// shadow follows the light that such slopes usually bounce instead, and lets them burn out.
double light_in_vacuum(const Geodetic& eye, const Luminary& source, double clearance) {
  const double elevation = std::min(above_horizon(moon, eye, source.direction), std::numbers::pi / 2);
  const double set = glm::smoothstep(3.0, 12.0, -glm::degrees(elevation));
  const double cos_zenith = glm::dot(up_at(eye.where), source.direction);
  // From low down, the ground near the eye fills the view, not the better lit horizon.
  const double sine = glm::mix(cos_zenith, std::sin(elevation), glm::smoothstep(0.0, 1e6, eye.height));
  const double bounced =
      0.016 * (std::max(cos_zenith, 0.0) + 0.015) * glm::smoothstep(-0.03, 0.01, cos_zenith);
  return luminance(source.illuminance) *
         in_shade((0.04 + (0.3 + 0.15 * sine) * std::max(sine, 0.0)) * std::exp(-16 * set),
                  0.5 * bounced + 1e-6, glm::smoothstep(0.1, 0.9, -clearance));
}

}  // namespace

double adapted_illuminance(const Body& body, const Atmosphere& air, const Daylight& daylight,
                           const glm::dvec3& eye, const Vicinity& vicinity) {
  const Geodetic place = to_geodetic(body, eye);
  const auto light_of = [&](const Luminary& source, double clearance) {
    return body.kind == BodyKind::earth ? light_in_air(air, place, source, clearance)
                                        : light_in_vacuum(place, source, clearance);
  };
  // Only the Sun's shade counts. Once it is no longer the key, it has long set.
  const double lux =
      vicinity.lamps +
      vicinity.under_cloud * (light_of(daylight.sun, daylight.sun_is_key ? vicinity.clearance : -90) +
                              light_of(daylight.companion, 90));
  if (body.kind == BodyKind::earth) return adapted_to(lux);
  // The Moon's ground is dark and has no sky to show it against, so dim light counts only half as much.
  const double counted = std::max(lux, 0.25);
  return adapted_to(lux) * std::sqrt(counted / adapted_to(counted));
}

}  // namespace earthrise::sky

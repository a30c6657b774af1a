#include "sky/daylight.h"

#include <algorithm>
#include <numbers>

namespace earthrise::sky {
namespace {

/// The share of sunlight that the Earth's air bends into its shadow.
constexpr glm::dvec3 in_umbra(3e-4, 6e-5, 1e-5);

double angle_apart(const glm::dvec3& a, const glm::dvec3& b) {
  return std::atan2(glm::length(glm::cross(a, b)), glm::dot(a, b));
}

double radius_seen(double radius, const glm::dvec3& way) {
  return std::asin(std::min(radius / glm::length(way), 1.0));
}

/// The share of the Sun's disc that a globe leaves in sight; both ways lead from the observer.
double share_beside(const glm::dvec3& to_sun, const glm::dvec3& to_globe, double globe_radius) {
  const double r = radius_seen(solar_radius, to_sun);
  const double globe = radius_seen(globe_radius, to_globe) / r;
  const double apart = angle_apart(to_sun, to_globe) / r;
  if (apart >= 1 + globe) return 1;
  if (apart <= std::abs(1 - globe)) return std::max(1 - globe * globe, 0.0);
  const auto segment = [&](double own, double other) {
    const double half =
        std::acos(std::clamp((apart * apart + own * own - other * other) / (2 * apart * own), -1.0, 1.0));
    return own * own * (half - std::sin(half) * std::cos(half));
  };
  return 1 - (segment(1, globe) + segment(globe, 1)) / std::numbers::pi;
}

glm::dvec3 moonlight(const Heavens& heavens, double phase, double distance) {
  const glm::dvec3& place = heavens.companion.position;
  // The Earth's shadow is no wider than a few Moons, so the Moon's parts are eclipsed in turn.
  const glm::dvec3 inwards =
      glm::normalize(glm::cross(glm::cross(place, heavens.sun), place) + 1e-9) * moon.equatorial_radius;
  double sunlit = 0;
  for (const double part : {-0.7, -0.2, 0.2, 0.7})
    sunlit += share_beside(heavens.sun - place, -place - inwards * part, earth.equatorial_radius) / 4;
  return glm::mix(in_umbra, glm::dvec3(1), sunlit) * uneclipsed_moonlight(phase, distance);
}

/// As from a Lambert sphere.
glm::dvec3 earthlight(const Heavens& heavens, double phase, double distance) {
  constexpr glm::dvec3 geometric_albedo(0.26, 0.3, 0.39);
  const double lit = (std::sin(phase) + (std::numbers::pi - phase) * std::cos(phase)) / std::numbers::pi;
  return geometric_albedo * lit * solar_illuminance(glm::length(heavens.sun)) *
         std::pow(earth.equatorial_radius / distance, 2);
}

}  // namespace

double above_horizon(const Body& body, const Geodetic& eye, const glm::dvec3& direction) {
  const double dip = std::acos(body.equatorial_radius / (body.equatorial_radius + std::max(eye.height, 0.0)));
  return std::numbers::pi / 2 - angle_apart(up_at(eye.where), direction) + dip;
}

double solar_illuminance(double distance) { return 128000 * std::pow(astronomical_unit / distance, 2); }

// By Allen's law of the Moon's magnitude against its phase angle.
glm::dvec3 uneclipsed_moonlight(double phase, double distance) {
  constexpr double full_lux = 0.31;
  constexpr double mean_distance = 3.844e8;
  constexpr glm::dvec3 regolith(1.1, 0.99, 0.83);
  const double degrees = glm::degrees(phase);
  const double magnitudes = 0.026 * degrees + 4e-9 * std::pow(degrees, 4);
  return regolith * full_lux * std::pow(10, -0.4 * magnitudes) * std::pow(mean_distance / distance, 2);
}

double uneclipsed_share(BodyKind body, const Heavens& heavens, const glm::dvec3& position) {
  return share_beside(heavens.sun - position, heavens.companion.position - position,
                      (body == BodyKind::earth ? moon : earth).equatorial_radius);
}

Daylight daylight_at(const Body& body, const Heavens& heavens, const glm::dvec3& position) {
  const bool on_earth = body.kind == BodyKind::earth;
  const glm::dvec3 to_sun = heavens.sun - position;
  const glm::dvec3 to_companion = heavens.companion.position - position;
  const double phase = angle_apart(heavens.sun - heavens.companion.position, -to_companion);
  const double companion_radius = (on_earth ? moon : earth).equatorial_radius;
  const double distance = std::max(glm::length(to_companion), companion_radius);
  // What is left in a total eclipse: on the Earth, light from beyond the shadow; on the Moon, a ring of
  // sunsets.
  const glm::dvec3 eclipsed = on_earth ? glm::dvec3(4e-5, 6e-5, 1e-4) : in_umbra;
  const glm::dvec3 sunlight =
      glm::mix(eclipsed, glm::dvec3(1), uneclipsed_share(body.kind, heavens, position)) *
      solar_illuminance(glm::length(to_sun));

  // The highest summits at the edge of sight have lost the Sun by then.
  const double last_light = on_earth ? 6 : 12;
  const double after = -glm::degrees(above_horizon(body, to_geodetic(body, position), to_sun)) - last_light;
  return {{glm::normalize(to_sun), radius_seen(solar_radius, to_sun), sunlight},
          {glm::normalize(to_companion), radius_seen(companion_radius, to_companion),
           on_earth ? moonlight(heavens, phase, distance) : earthlight(heavens, phase, distance)},
          after < 0,
          after < 0 ? 1 : glm::smoothstep(0.0, 2.5, after)};
}

}  // namespace earthrise::sky

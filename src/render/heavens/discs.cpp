#include "render/heavens/discs.h"

#include <algorithm>
#include <numbers>

#include "render/heavens/globe_maps.h"

namespace earthrise::render {
namespace {

using std::numbers::pi;

/// In a lunar eclipse, the share of sunlight that the Earth's air bends into the umbra.
constexpr glm::dvec3 bent_into_umbra(3e-4, 6e-5, 1e-5);

const Body& own_body(const Outlook& outlook) { return outlook.world.ground->planet().body(); }

glm::vec4 scalar_last(const glm::dquat& turn) { return {turn.x, turn.y, turn.z, turn.w}; }

glm::dquat axes_facing(const glm::dvec3& direction) {
  return glm::quatLookAt(direction, std::abs(direction.z) < 0.9 ? glm::dvec3(0, 0, 1) : glm::dvec3(1, 0, 0));
}

double solid_angle_of(const sky::Luminary& source) { return pi * std::pow(std::sin(source.radius), 2); }

/// A square cannot hold a globe that fills half the sky.
double tan_radius_of(const sky::Luminary& source) { return std::tan(std::min(source.radius, 1.5)); }

/// Small discs get many samples, so that their light adds up wherever they lie among the pixels.
Disc disc_of(const Outlook& outlook, const sky::Luminary& source, double radii, bool is_picture) {
  constexpr double samples_in_radius = 16;
  const auto& [left, right, bottom, top] = outlook.view.frustum;
  const double pixel = std::max((right - left) / outlook.view.width, (top - bottom) / outlook.view.height) /
                       tan_radius_of(source);
  return {.planet_from_disc = scalar_last(axes_facing(source.direction)),
          .tan_radius = static_cast<float>(tan_radius_of(source)),
          .reach = static_cast<float>(radii + 2 * pixel),
          .samples = static_cast<int32_t>(std::min(std::ceil(samples_in_radius * pixel), 32.0)),
          .is_picture = is_picture ? 1U : 0U};
}

/// The light of a Lommel-Seeliger globe, as a share of that when it is full.
double lommel_seeliger_phase(double phase) {
  const double half = std::clamp(phase, 1e-6, pi - 1e-3) / 2;
  return 1 + std::sin(half) * std::tan(half) * std::log(std::tan(half / 2));
}

/// The Moon is as bright in all as `sky::Daylight` has it.
void light_moon(Disc& disc, const Outlook& outlook, double phase) {
  // The law of magnitudes leaves some light even at new Moon, which no crescent could hold.
  constexpr double thinnest_crescent = 0.005;
  const sky::Heavens& heavens = outlook.heavens;
  const glm::dvec3& place = heavens.companion.position;
  const double distance = std::max(glm::distance(place, outlook.view.eye.position), moon.equatorial_radius);
  const double scale = outlook.exposure / (solid_angle_of(outlook.daylight.companion) * mean_of_moon_map);
  const glm::dvec3 sunlit = sky::uneclipsed_moonlight(phase, distance) * scale /
                            std::max(lommel_seeliger_phase(phase), thinnest_crescent);
  const glm::dvec3 near_side = -glm::normalize(place) * moon.equatorial_radius;
  const glm::dvec3 earthlight =
      sky::daylight_at(moon, {.sun = heavens.sun - place, .companion = {-place}}, near_side)
          .companion.illuminance;
  disc.sunlit = sunlit;
  disc.eclipsed = sunlit * bent_into_umbra;
  disc.shine = sky::uneclipsed_moonlight(0, distance) * scale * earthlight /
               sky::solar_illuminance(glm::length(heavens.sun));
}

void light_earth(Disc& disc, const Outlook& outlook, double phase) {
  // As in earth.frag.
  constexpr double rim = 0.007;
  // Brings the map and its clouds to the albedo that `sky::Daylight` takes for the Earth.
  constexpr double calibration = 1.36;
  const sky::Heavens& heavens = outlook.heavens;
  const double sunlight = sky::solar_illuminance(glm::length(heavens.sun)) * outlook.exposure;
  disc.sunlit = glm::dvec3(calibration * sunlight / pi);
  disc.eclipsed = bent_into_umbra * sunlight / (2 * rim * solid_angle_of(outlook.daylight.companion));
  disc.shine = sky::uneclipsed_moonlight(pi - phase, glm::length(heavens.companion.position)) *
               outlook.exposure / pi * sky::uneclipsed_share(BodyKind::moon, heavens, glm::dvec3(0));
}

double terrain_leaves(const Outlook& outlook, const sky::Luminary& source) {
  return &source == &outlook.daylight.key() ? outlook.key_at_eye : 1;
}

}  // namespace

Disc sun_disc(const Outlook& outlook, bool is_picture) {
  constexpr double radii_of_corona = 5;
  const sky::Luminary& sun = outlook.daylight.sun;
  const sky::Luminary& companion = outlook.daylight.companion;
  const glm::dvec3& eye = outlook.view.eye.position;
  const double hidden = 1 - sky::uneclipsed_share(own_body(outlook).kind, outlook.heavens, eye);
  const double radiance = sky::solar_illuminance(glm::distance(outlook.heavens.sun, eye)) * outlook.exposure /
                          solid_angle_of(sun);
  Disc disc = disc_of(outlook, sun, hidden > 0 ? radii_of_corona : 1, is_picture);
  disc.sunlit = glm::dvec3(radiance);
  disc.eclipsed = glm::dvec3(radiance * 1e-6 * glm::smoothstep(0.9, 1.0, hidden));

  const glm::dvec3 towards = glm::conjugate(axes_facing(sun.direction)) * companion.direction;
  const double apart = std::atan2(glm::length(glm::dvec2(towards)), -towards.z);
  disc.shadow = glm::dvec3(glm::normalize(glm::dvec2(towards) + 1e-12) * apart / sun.radius, 0);
  disc.umbra = static_cast<float>(companion.radius / sun.radius);
  return disc;
}

Disc companion_disc(const Outlook& outlook, bool is_picture, uint32_t map_width) {
  constexpr double radii_with_air = 1.01;
  const sky::Luminary& companion = outlook.daylight.companion;
  const Pose& globe = outlook.heavens.companion;
  const bool is_moon = own_body(outlook).kind == BodyKind::earth;
  const glm::dquat planet_from_disc = axes_facing(companion.direction);
  const glm::dvec3 to_sun = glm::normalize(outlook.heavens.sun - globe.position);

  Disc disc = disc_of(outlook, companion, radii_with_air, is_picture);
  disc.globe_from_disc = scalar_last(glm::conjugate(globe.parent_from_body) * planet_from_disc);
  disc.to_sun = glm::conjugate(planet_from_disc) * to_sun;
  const double sample = optics::pixel_angle(outlook.view) / (tan_radius_of(companion) * disc.samples);
  disc.mipmap = static_cast<float>(std::log2(std::max(sample * map_width / (2 * pi), 1.0)));

  const double radius = (is_moon ? moon : earth).equatorial_radius;
  const double behind = -glm::dot(globe.position, to_sun);
  const double spread = std::abs(behind) * outlook.daylight.sun.radius + 1;
  // A globe on the sunward side gets a shadow that is far off.
  const glm::dvec3 axis = behind > 0 ? -globe.position - to_sun * behind : globe.position;
  disc.shadow = glm::conjugate(planet_from_disc) * axis / radius;
  disc.umbra = static_cast<float>((own_body(outlook).equatorial_radius - spread) / radius);
  disc.penumbra = static_cast<float>((own_body(outlook).equatorial_radius + spread) / radius);

  const double phase = std::acos(std::clamp(-glm::dot(to_sun, companion.direction), -1.0, 1.0));
  (is_moon ? light_moon : light_earth)(disc, outlook, phase);
  return disc;
}

Glare sun_glare(const Outlook& outlook) {
  const sky::Luminary& sun = outlook.daylight.sun;
  const glm::dvec3& eye = outlook.view.eye.position;
  const double lux = sky::solar_illuminance(glm::distance(outlook.heavens.sun, eye));
  const double in_sight =
      terrain_leaves(outlook, sun) * sky::uneclipsed_share(own_body(outlook).kind, outlook.heavens, eye);
  return {.planet_from_glare = scalar_last(axes_facing(sun.direction)),
          .radiance = glm::dvec3(3 * lux * outlook.exposure),
          .source_radius = static_cast<float>(sun.radius),
          .ceiling = 1.6F,
          .in_sight = static_cast<float>(in_sight),
          .width = 0.016F,
          .reach = 0.5F,
          .over_all = 1};
}

Glare companion_glare(const Outlook& outlook) {
  const sky::Luminary& companion = outlook.daylight.companion;
  // It lies around the lit part.
  const glm::dvec3& to_sun = outlook.daylight.sun.direction;
  const double cos_apart = glm::dot(to_sun, companion.direction);
  const glm::dvec3 aside = glm::normalize(to_sun - companion.direction * cos_apart + 1e-12);
  const double radius = std::min(companion.radius, 0.1);
  const glm::dvec3 centre = glm::normalize(companion.direction + aside * radius * 0.45 * (1 + cos_apart));
  const double grey = luminance(companion.illuminance);
  const bool is_moon = own_body(outlook).kind == BodyKind::earth;
  const glm::dvec3 light = is_moon ? glm::dvec3(grey) : companion.illuminance;
  return {.planet_from_glare = scalar_last(axes_facing(centre)),
          .radiance = light * outlook.exposure * (1.5e-5 / (radius * radius)),
          .source_radius = static_cast<float>(companion.radius),
          .ceiling = is_moon ? 0.06F : 0.004F,
          .in_sight = static_cast<float>(terrain_leaves(outlook, companion)),
          .width = static_cast<float>(2 * radius),
          .reach = static_cast<float>(std::min(30 * radius, 0.3))};
}

bool may_be_risen(const Outlook& outlook, const sky::Luminary& source) {
  // From the Moon's datum, its lowest ground lies so far below the horizon.
  constexpr double leeway = 0.11;
  return sky::above_horizon(own_body(outlook), outlook.place, source.direction) > -source.radius - leeway;
}

bool may_be_seen(const Outlook& outlook, const sky::Luminary& source, double radians) {
  const double margin =
      std::sin(std::min(source.radius + radians + 2 * optics::pixel_angle(outlook.view), pi / 2));
  return may_be_risen(outlook, source) &&
         glm::dot(outlook.view.eye.parent_from_body * glm::dvec3(1, 0, 0), source.direction) > -margin &&
         std::ranges::all_of(optics::side_normals(outlook.view), [&](const glm::dvec3& inward) {
           return glm::dot(inward, source.direction) > -margin;
         });
}

}  // namespace earthrise::render

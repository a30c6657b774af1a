// The sprites of rain, snow and lightning.

#include <numbers>

#include "render/sprites/sources.h"
#include "terrain/moonscape/dice.h"

namespace earthrise::render {
namespace {
namespace falling {

struct Drop {
  /// Metres a second, and metres.
  double speed;
  float radius;
  /// Metres by which it sways.
  double flutter;
  float albedo;
  /// Millimetres an hour at which the most are drawn.
  double heaviest;
};

/// By FallKind.
constexpr std::array<Drop, 4> drops{{{7, 0.0016F, 0, 1.1F, 40},
                                     {1.1, 0.007F, 0.15, 1.15F, 4},
                                     {3.5, 0.003F, 0.03, 1.1F, 10},
                                     {14, 0.005F, 0, 1.1F, 30}}};

/// Seconds for which an eye holds a picture.
constexpr double shutter = 1.0 / 50;

/// The drops fill space, in a box that repeats and moves with them. Each of a wider box stands for more.
void add_box(Sprites& sprites, const Drop& drop, const glm::dvec3& eye_velocity, double side, int count,
             float strength) {
  const Outlook& outlook = sprites.outlook();
  const world::Environment& around = outlook.world.environment;
  const double time = to_seconds(outlook.now);
  const glm::dquat level = planet_from_ned(outlook.place.where);
  const glm::dvec3 eye =
      outlook.view.eye.position - level * glm::dvec3(around.drift_at(0, outlook.now), drop.speed * time);
  const glm::vec3 shift = glm::fract(eye / side);
  const glm::vec3 axis =
      (level * glm::dvec3(glm::dvec2(around.conditions.winds[0]), drop.speed) - eye_velocity) * (shutter / 2);
  const float radius = drop.radius * static_cast<float>(std::pow(side / 8, drop.flutter > 0.1 ? 0.5 : 0.85));
  const float opacity = strength * std::max(radius / (radius + 0.05F * glm::length(axis)), 0.3F);
  const Lamplit lamplit(outlook, glm::vec3(0));

  terrain::Dice dice(static_cast<uint64_t>(side * drop.speed));
  for (int n = 0; n < count; ++n) {
    const uint64_t bits = dice.bits();
    const glm::vec3 place =
        glm::vec3(glm::u64vec3(bits, bits >> 16, bits >> 32) & uint64_t{0xffff}) / 65536.0F;
    glm::vec3 offset = (glm::fract(place - shift) - 0.5F) * static_cast<float>(side);
    const float range = glm::length(offset);
    // None comes into the cockpit.
    const float shown = glm::smoothstep(0.8F, 1.4F, range) *
                        (1 - glm::smoothstep(0.35F, 0.5F, range / static_cast<float>(side)));
    if (shown <= 0 || !sprites.may_see(offset, 0.4F + glm::length(axis))) continue;
    const float own = static_cast<float>(bits >> 48) / 65536;
    if (drop.flutter > 0)
      offset += drop.flutter * glm::sin(time * (1 + 2.0 * own) + 40.0 * glm::dvec3(place));
    sprites.add({.offset = offset,
                 .radius = radius * (0.6F + 0.8F * own),
                 .axis = axis,
                 .opacity = opacity * shown,
                 .albedo = glm::vec3(drop.albedo),
                 .emitted = lamplit.at(offset),
                 .ceiling = 1.2F});
  }
}

}  // namespace falling
}  // namespace

void add_falls(Sprites& sprites, const glm::dvec3& eye_velocity, int most_drops) {
  const Outlook& outlook = sprites.outlook();
  const double height = outlook.weather.eye_height;
  for (const features::Fall& fall : outlook.world.environment.conditions.falls) {
    const falling::Drop& drop = falling::drops.at(static_cast<size_t>(fall.kind));
    const double within = std::clamp(std::min(fall.top - height, height - fall.base) / 100 + 0.5, 0.0, 1.0);
    if (within == 0 || height > 15e3) continue;
    // Some tenth of a box is in view.
    const auto count =
        static_cast<int>(2 * most_drops * std::pow(std::min(fall.rate / drop.heaviest, 1.0), 0.6));
    for (const double side : {8.0, 24.0, 70.0})
      falling::add_box(sprites, drop, eye_velocity, side, side < 10 ? count / 2 : count,
                       static_cast<float>(within));
  }
}

void add_bolt(Sprites& sprites) {
  constexpr double luminance = 3e6;
  const Outlook& outlook = sprites.outlook();
  if (!outlook.weather.flash) return;
  for (const auto& [from, to, strength] : features::bolt_of(*outlook.weather.flash)) {
    const glm::dvec3 offset = (from + to) / 2.0 - outlook.view.eye.position;
    const auto pixel = static_cast<float>(glm::length(offset) * optics::pixel_angle(outlook.view));
    sprites.add({.offset = offset,
                 .radius = std::max(1.5F, 1.4F * pixel),
                 .axis = 0.6 * (to - from),
                 .emitted = glm::dvec3(0.85, 0.85, 1) * (luminance * strength * outlook.exposure),
                 .ceiling = static_cast<float>(25 * strength * std::sqrt(strength))});
  }
}

}  // namespace earthrise::render

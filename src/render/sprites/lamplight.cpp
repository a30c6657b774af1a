// The sprites that lamps make in fog and on wet runways, and their light on other sprites.

#include <numbers>

#include "render/sprites/sources.h"
#include "terrain/land/land_use.h"
#include "terrain/surface/layers.h"

namespace earthrise::render {
namespace {
namespace gleaming {

std::vector<LocalLight> strongest_at(const Outlook& outlook, const glm::vec3& near, size_t most) {
  std::vector<LocalLight> lights = outlook.lights.local;
  const auto weight = [&](const LocalLight& it) {
    return it.candela.g / (glm::dot(it.offset - near, it.offset - near) + 100);
  };
  std::ranges::stable_sort(lights, std::greater(), weight);
  if (lights.size() > most) lights.resize(most);
  return lights;
}

/// Balls along its axis, each with the light that is scattered within it.
void add_shaft(Sprites& sprites, const LocalLight& light, float extinction) {
  constexpr float g = 0.6F;
  const float spread = std::clamp(light.outer_chord, 0.05F, 0.6F);
  const float reach = std::min({1 / std::sqrt(light.inverse_range_squared), 3 / extinction, 600.0F});
  const float stride = std::max(0.5F * spread, 0.14F);
  const auto count = static_cast<int>(std::log(reach) / std::log1p(stride));
  for (int n = 0; n < count; ++n) {
    const float along = std::pow(1 + stride, static_cast<float>(n));
    const glm::vec3 offset = light.offset + light.axis * along;
    const float range = glm::length(offset);
    const float phase =
        (1 - g * g) / (4 * std::numbers::pi_v<float> *
                       std::pow(1 + g * g + 2 * g * glm::dot(light.axis, offset) / range, 1.5F));
    const float share = extinction * std::exp(-extinction * along) * phase * stride * along *
                        glm::smoothstep(1.0F, 2.5F, range / (spread * along));
    sprites.add({.offset = offset,
                 .radius = spread * along,
                 .axis = light.axis * (stride * along),
                 .emitted = illuminance_from(light, offset) *
                            (share * static_cast<float>(sprites.outlook().exposure)),
                 .ceiling = 0.012F});
  }
}

const terrain::Runway* pavement_at(const terrain::LandUse& land, const glm::dvec3& position) {
  const auto found = std::ranges::find_if(land.runways(), [&](const terrain::Runway& runway) {
    const glm::dvec3 own = (position - runway.middle()) * runway.axes();
    return runway.plan().kind >= terrain::GroundKind::concrete && std::abs(own.z) < 400 &&
           runway.beyond_pavement({own.x + runway.length() / 2, own.y}) < 0.1 * runway.plan().width;
  });
  return found != land.runways().end() ? &*found : nullptr;
}

}  // namespace gleaming
}  // namespace

Lamplit::Lamplit(const Outlook& outlook, const glm::vec3& near)
    : lights_(gleaming::strongest_at(outlook, near, 4)), exposure_(static_cast<float>(outlook.exposure)) {}

glm::vec3 Lamplit::at(const glm::vec3& offset) const {
  glm::vec3 lux(0);
  for (const LocalLight& light : lights_) lux += illuminance_from(light, offset);
  return lux * (0.5F * exposure_ / std::numbers::pi_v<float>);
}

void add_shafts(Sprites& sprites) {
  constexpr double thinnest = 3e-4;
  const Outlook& outlook = sprites.outlook();
  const LocalWeather& weather = outlook.weather;
  const double haze =
      1e-3 * outlook.atmosphere.haze().g * std::exp(-weather.eye_height / (1000 * sky::scale_heights.y));
  if (weather.layers.empty() && haze < thinnest) return;
  for (const LocalLight& light : gleaming::strongest_at(outlook, glm::vec3(0), 8)) {
    const double extinction =
        haze +
        weather.extinction_at(weather.eye_height +
                              glm::dot(glm::dvec3(light.offset), up_at(outlook.place.where))) -
        thinnest;
    if (extinction > 0 && light.outer_chord < 2)
      gleaming::add_shaft(sprites, light, static_cast<float>(extinction));
  }
}

// A wet surface is rough, so at a slant it draws each lamp out into a streak towards the eye.
void add_reflections(Sprites& sprites, std::optional<uint32_t> hidden_entity) {
  constexpr double furthest = 2500;
  constexpr double margin = 120;
  const Outlook& outlook = sprites.outlook();
  const double wetness = outlook.world.environment.conditions.wetness;
  const terrain::LandUse* land = outlook.world.ground->layers().land_use();
  if (wetness == 0 || land == nullptr) return;

  const glm::dvec3 up = up_at(outlook.place.where);
  const double pixel_angle = optics::pixel_angle(outlook.view);
  for (const SeenPoint& point :
       gather_points(outlook.world, outlook.view, outlook.now, margin, hidden_entity)) {
    const glm::dvec3 lamp(point.offset);
    const terrain::Runway* runway =
        point.range < furthest ? gleaming::pavement_at(*land, outlook.view.eye.position + 0.98 * lamp)
                               : nullptr;
    if (runway == nullptr) continue;
    const double along = glm::dot(outlook.view.eye.position + lamp - runway->middle(), runway->axes()[0]) +
                         runway->length() / 2;
    const double depth = outlook.weather.eye_height - runway->height_at(along);
    const double raised = depth + glm::dot(lamp, up);
    if (depth <= 0 || raised < -1 || raised > 15) continue;

    // Both ends are drawn nearer along their rays, which keeps them clear of the ground.
    const glm::dvec3 foot = lamp - up * raised;
    const double angle = std::min(1.2 * depth / point.range + 3 * raised / point.range, 0.05);
    const glm::dvec3 image = foot - up * (angle * point.range);
    const double nearer = 0.8 * depth / (depth + angle * point.range);
    const double radius = std::max(0.9 * point.size + 0.0012 * point.range, 1.3 * pixel_angle * point.range);
    const double share = 2e-3 * wetness * outlook.exposure / (point.range * radius * (angle + pixel_angle));
    sprites.add({.offset = (foot + image) * (nearer / 2),
                 .radius = static_cast<float>(radius * nearer),
                 .axis = (image - foot) * (nearer / 2),
                 .emitted = point.candela * static_cast<float>(share),
                 .ceiling = static_cast<float>(0.5 * wetness * (1 - point.range / furthest)),
                 .shape = Sprite::Shape::tail});
  }
}

}  // namespace earthrise::render

#include "render/weather/local_weather.h"

#include <algorithm>
#include <numbers>

#include "render/studio/studio_light.h"
#include "world/local_frame.h"

namespace earthrise::render {
namespace {
namespace raising {

using terrain::GroundKind;

/// By GroundKind: the albedo of what rises, and how much there is.
constexpr std::array<glm::vec4, 7> yields{{{0.4F, 0.36F, 0.24F, 0.012F},
                                           {0.46F, 0.34F, 0.23F, 0.45F},
                                           {0.66F, 0.49F, 0.31F, 1},
                                           {0.93F, 0.95F, 0.98F, 0.8F},
                                           {0, 0, 0, 0},
                                           {0, 0, 0, 0},
                                           {0.85F, 0.9F, 0.93F, 0.06F}}};

std::optional<DustCloud> dust_under(const world::Entity& entity, const world::Snapshot& world) {
  if (!entity.effects || !entity.effects->downwash || !entity.shown()) return {};
  const world::Downwash& wash = *entity.effects->downwash;
  const std::optional<world::Footing> ground = ground_under(entity, world);
  if (!wash.is_on || wash.thrust == 0 || !ground) return {};

  const features::Weather& weather = world.environment.conditions;
  GroundKind kind = wash.surface.value_or(ground->kind);
  if (!wash.surface && weather.snow_cover > 0.5 && kind < GroundKind::concrete) kind = GroundKind::snow;
  const glm::vec4& raised = yields.at(static_cast<size_t>(kind));

  const glm::dvec3 hub = entity.pose.to_parent(wash.offset);
  const double height = glm::dot(hub - ground->point, ground->normal);
  const LatLon where = to_geodetic(world.ground->planet().body(), hub).where;
  glm::dvec3 airflow = planet_from_ned(where) * glm::dvec3(glm::dvec2(weather.winds[0]), 0) - entity.velocity;
  airflow -= ground->normal * glm::dot(airflow, ground->normal);

  // In fast flight the wash is left behind before it meets the ground.
  const double reach = wash.diameter * std::sqrt(wash.thrust);
  const double growth = std::clamp(2 * (1 - height / reach), 0.0, 1.0) * std::min(1.2 * wash.thrust, 1.0) *
                        (1 - glm::smoothstep(10.0, 25.0, glm::length(airflow)));
  const double yield = raised.a * (kind < GroundKind::snow ? 1 - weather.wetness : 1);
  if (growth * yield <= 0 || height < -wash.diameter) return {};
  return DustCloud{hub - ground->normal * height, ground->normal, wash.diameter, growth, yield, raised,
                   0.05 * wash.diameter * airflow};
}

}  // namespace raising
}  // namespace

std::optional<world::Footing> ground_under(const world::Entity& entity, const world::Snapshot& world) {
  if (world.has_planet || !world.frame) return entity.over;
  const glm::dvec3 up = level_axes(*world.frame)[2];
  return world::Footing{world.frame->pose.position + up * world.frame->floor, up,
                        terrain::GroundKind::concrete};
}

double LocalWeather::extinction_at(double height) const {
  double extinction = 0;
  for (const features::Layer& layer : layers) {
    if (height < layer.top && (height > layer.base || layer.is_grounded))
      extinction += layer.extinction * std::pow(layer.cover, 3);
  }
  return extinction;
}

double LocalWeather::flash_lux(double exposure) const {
  constexpr double lux = 1.5e5;
  constexpr double most_shown = 9;
  return flash ? flash->strength / (1 / (lux * exposure) + 1 / most_shown) : 0;
}

LocalWeather weather_about(const world::Snapshot& world, const glm::dvec3& eye, RunTime now,
                           double open_lux) {
  const features::Weather& said = world.environment.conditions;
  const Planet& planet = world.ground->planet();
  const Geodetic place = to_geodetic(planet.body(), eye);
  LocalWeather weather{.eye_height = place.height - planet.sea_level(place.where)};
  if (!world.has_planet && world.frame)
    weather.eye_height = glm::dot(eye - world.frame->pose.position, level_axes(*world.frame)[2]);
  if (said.fog && weather.eye_height < said.fog->below) weather.fog = said.fog;
  if (world.has_planet && planet.body().kind != BodyKind::earth) return {weather.eye_height};

  if (world.has_planet) {
    const features::Overcast left =
        features::overcast_at(features::layers_against(said, 0), said.elevation + 2);
    weather.layers =
        features::layers_against(said, open_lux * (left.direct + left.diffused) / std::numbers::pi);
    weather.flash = features::flash_near(weather.layers, place.where, to_seconds(now));
  }
  for (const world::Entity& entity : world.entities) {
    if (const std::optional<DustCloud> dust = raising::dust_under(entity, world))
      weather.dust.push_back(*dust);
  }
  std::ranges::stable_sort(weather.dust, {},
                           [&](const DustCloud& it) { return glm::distance(it.centre, eye); });
  if (weather.dust.size() > most_dust_clouds) weather.dust.resize(most_dust_clouds);
  return weather;
}

}  // namespace earthrise::render

#pragma once

#include "features/lightning.h"
#include "world/snapshot.h"

namespace earthrise::render {

/// What a rotor raises from the ground. Metres, in the planet frame.
struct DustCloud {
  /// On the ground.
  glm::dvec3 centre;
  glm::dvec3 up;
  double diameter;
  /// From 0, as it begins, to 1.
  double growth;
  /// The share of the dust that sand would give.
  double yield;
  glm::vec3 albedo;
  /// How far its top is blown aside.
  glm::dvec3 lean;
};

inline constexpr size_t most_dust_clouds = 4;

/// The weather about one eye, at one instant.
struct LocalWeather {
  /// Above sea level.
  double eye_height = 0;
  /// The highest first.
  std::vector<features::Layer> layers;
  std::optional<features::PlainFog> fog;
  std::optional<features::Flash> flash;
  /// The nearest first.
  std::vector<DustCloud> dust;

  [[nodiscard]] bool has_veil() const { return !layers.empty() || !dust.empty(); }

  /// Of the layers, for each metre and on average.
  [[nodiscard]] double extinction_at(double height) const;

  /// Exposed, at a kilometre from the flash. At night it is held to what a picture can show.
  [[nodiscard]] double flash_lux(double exposure) const;
};

/// With no planet, the floor.
[[nodiscard]] std::optional<world::Footing> ground_under(const world::Entity& entity,
                                                         const world::Snapshot& world);

/// `open_lux` is the light on level ground, before any cloud.
[[nodiscard]] LocalWeather weather_about(const world::Snapshot& world, const glm::dvec3& eye, RunTime now,
                                         double open_lux);

}  // namespace earthrise::render

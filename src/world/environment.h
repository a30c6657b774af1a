#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/clock.h"
#include "core/log.h"
#include "features/weather.h"
#include "geo/body.h"
#include "media/image.h"

namespace earthrise::command {
class Exposure;
class SkyBox;
class Weather;
}  // namespace earthrise::command

namespace earthrise::world {

/// Six pictures around the eye, level with the ground under it.
struct SkyBox {
  /// North, east, south, west, up and down. A null one is clear.
  std::array<std::shared_ptr<const media::Image>, 6> faces;
  /// Candela per square metre of white. Absent: it is shown as it is, at any exposure.
  std::optional<double> luminance;
};

struct Exposure {
  /// The exposure value at ISO 100. Absent: it follows the light.
  std::optional<double> ev;
  /// Stops brighter.
  double compensation = 0;
};

/// How far a wind has carried the air, north and east.
struct Drift {
  glm::dvec2 metres{0};
  glm::dvec2 velocity{0};
  RunTime since{0};
};

/// What surrounds all that is in the world.
struct Environment {
  /// Metres at which contrast falls to 5% at sea level. Absent: a clear day.
  std::optional<double> visibility;
  Exposure exposure;
  SkyBox sky_box;
  /// Made-up streets light the Earth's towns at night.
  bool city_lights = true;
  /// All that has been said of the weather and the sea, with layers and waves in order of number; and of the
  /// sky box. Null for nothing.
  std::shared_ptr<const command::Weather> weather;
  std::shared_ptr<const command::SkyBox> sky_box_words;

  /// What the weather's words come to.
  features::Weather conditions;
  std::array<Drift, features::wind_count> drifts{};

  [[nodiscard]] glm::dvec2 drift_at(size_t wind, RunTime time) const {
    const Drift& drift = drifts.at(wind);
    return drift.metres + drift.velocity * to_seconds(time - drift.since);
  }

  /// Metres by which waves and tide lift still water, whose height above sea level is given.
  [[nodiscard]] double swell_at(const LatLon& where, double water_height, RunTime time) const;

  /// Sets `conditions` and `visibility` from `weather`.
  void work_out_weather();

  /// Returns warnings of what a METAR had to skip. Changes nothing if it throws InputError.
  std::vector<std::string> apply(command::Weather change, RunTime now = {});
  void apply(const command::Exposure& change);
  /// Reads the pictures. Changes nothing if it throws InputError.
  void apply(const command::SkyBox& change);
};

/// Gives each once.
void warn_of_skipped(const std::vector<std::string>& warnings, Log& log);

}  // namespace earthrise::world

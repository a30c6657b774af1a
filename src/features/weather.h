#pragma once

#include <array>
#include <glm/glm.hpp>
#include <memory>
#include <optional>
#include <vector>

namespace earthrise::command {
class Weather;
class WeatherLayer;
}  // namespace earthrise::command

// What the words of the weather come to. Metres and seconds, with heights above sea level. Vectors are north,
// east and up.
namespace earthrise::features {

class Waves;

/// Extinction times the range at which contrast falls to 5%.
inline constexpr double fading_depth = 2.995732273553991;

/// The first ten are CIGI's, less 1.
enum class LayerKind {
  altocumulus,
  altostratus,
  cirrocumulus,
  cirrostratus,
  cirrus,
  cumulonimbus,
  cumulus,
  nimbostratus,
  stratocumulus,
  stratus,
  fog,
  dust
};

/// The surface wind, and those of the three layers of cloud.
inline constexpr size_t wind_count = 4;
inline constexpr size_t most_layers = 6;

struct Layer {
  LayerKind kind = LayerKind::fog;
  double base = 0;
  double top = 0;
  double cover = 1;
  /// For each metre within it.
  double extinction = 0;
  /// The one that it drifts with.
  size_t wind = 0;
  bool has_lightning = false;
  /// It fills the valleys under its base too.
  bool is_grounded = false;

  /// Straight down through it, where it is.
  [[nodiscard]] double optical_depth() const;
};

enum class FallKind { rain, snow, sleet, hail };

struct Fall {
  FallKind kind;
  /// Millimetres of water an hour.
  double rate;
  double base;
  double top;
};

struct PlainFog {
  double start;
  double end;
  /// As a screen shows it.
  glm::vec3 paint;
  double below;
};

struct Weather {
  /// In the haze, at `elevation`. Absent: a clear day.
  std::optional<double> visibility;
  double elevation = 0;
  std::optional<double> runway_visual_range;
  std::array<glm::dvec3, wind_count> winds{};
  std::vector<Layer> layers;
  std::vector<Fall> falls;
  std::optional<PlainFog> fog;
  /// From 0 to 1.
  double wetness = 0;
  double snow_cover = 0;
  /// Null for a calm sea.
  std::shared_ptr<const Waves> waves;
};

/// `words` has its clouds, fog, rain and snow as numbered layers. It shares the waves of `before` if they are
/// the same. Throws InputError.
[[nodiscard]] Weather weather_of(const command::Weather& words, const Weather& before);

/// With any fog that the runway visual range needs, against a background of so many candela per square metre.
/// The highest comes first.
[[nodiscard]] std::vector<Layer> layers_against(const Weather& weather, double background);

/// What layers leave of the light at a height, on average. Each is a share: of the direct light, of the
/// sky's, and of the direct light on a level surface that comes as diffuse light instead.
struct Overcast {
  double direct = 1;
  double sky = 1;
  double diffused = 0;
};

/// For a layer of cloud that gives none.
[[nodiscard]] double usual_base(const command::WeatherLayer& words, double elevation);

/// `layers` has the highest first.
[[nodiscard]] Overcast overcast_at(const std::vector<Layer>& layers, double height);

}  // namespace earthrise::features

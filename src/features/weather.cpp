#include "features/weather.h"

#include <algorithm>

#include "command/schema.pb.h"
#include "core/error.h"
#include "features/waves.h"

namespace earthrise::features {
namespace {
namespace forecasting {

using command::WeatherLayer;

constexpr int rain_layer = 4;
constexpr int sand_layer = 8;
constexpr int dust_layer = 9;

struct Usual {
  /// Over the elevation.
  double base;
  double thickness;
  double visibility;
};
/// By LayerKind.
constexpr std::array<Usual, 12> usual_layers{{{3500, 220, 110},
                                              {3500, 900, 400},
                                              {7500, 200, 500},
                                              {8000, 700, 850},
                                              {8500, 600, 1100},
                                              {900, 7000, 50},
                                              {1100, 900, 60},
                                              {400, 2500, 90},
                                              {800, 500, 80},
                                              {200, 300, 90},
                                              {0, 100, 300},
                                              {0, 1200, 1000}}};

/// Hosts can send any number.
double within(double value, double least, double most) {
  return std::isfinite(value) ? std::clamp(value, least, most) : std::clamp(0.0, least, most);
}

template <class Words>
glm::dvec3 wind_of(const Words& words) {
  const double from = glm::radians(within(words.wind_from(), -720, 720));
  return {within(words.wind_speed(), 0, 1000) * -glm::dvec2(std::cos(from), std::sin(from)),
          within(words.wind_up(), -1000, 1000)};
}

LayerKind kind_of(const WeatherLayer& words, double elevation) {
  if (words.number() == 0) return LayerKind::fog;
  if (words.number() >= sand_layer) return LayerKind::dust;
  if (words.cloud_type() != command::CLOUD_TYPE_NONE && command::CloudType_IsValid(words.cloud_type()))
    return static_cast<LayerKind>(words.cloud_type() - 1);
  const bool is_sheet = words.coverage() > 0.6;
  if (words.base() - elevation > 6000) return is_sheet ? LayerKind::cirrostratus : LayerKind::cirrus;
  if (words.base() - elevation > 2500) return LayerKind::altocumulus;
  return is_sheet ? LayerKind::stratocumulus : LayerKind::cumulus;
}

Layer layer_of(const WeatherLayer& words, double elevation) {
  Layer layer{.kind = kind_of(words, elevation), .has_lightning = words.lightning()};
  const bool is_cloud = layer.kind < LayerKind::fog;
  const Usual& usual = usual_layers.at(static_cast<size_t>(layer.kind));
  layer.base = words.has_base() ? within(words.base(), -1e4, 5e4) : elevation + usual.base;
  layer.top = layer.base + (words.has_thickness() ? within(words.thickness(), 0, 1e5) : usual.thickness);
  layer.is_grounded = !is_cloud && layer.base <= elevation;
  if (layer.is_grounded && layer.top > elevation) layer.base = elevation;
  layer.cover = words.has_coverage() ? within(words.coverage(), 0, 1) : (is_cloud ? 0.5 : 1);
  layer.extinction =
      fading_depth / (words.visibility() > 0 ? within(words.visibility(), 1, 1e7) : usual.visibility);
  layer.wind = is_cloud ? words.number() : 0;
  return layer;
}

Fall fall_of(const WeatherLayer& words, const std::vector<Layer>& layers) {
  constexpr std::array rate_of_severity{0.3, 1.0, 2.5, 5.0, 12.0, 30.0};
  Fall fall{static_cast<FallKind>(words.number() - rain_layer),
            rate_of_severity.at(std::clamp(words.has_severity() ? words.severity() : 3, 0, 5)), -HUGE_VAL,
            HUGE_VAL};
  if (fall.kind != FallKind::rain) fall.rate *= 0.25;
  if (words.has_rate()) fall.rate = within(words.rate(), 0, 500);
  if (words.thickness() > 0) return {fall.kind, fall.rate, words.base(), words.base() + words.thickness()};

  // It falls from the thickest cloud.
  const auto weight = [](const Layer& it) {
    return it.kind < LayerKind::fog ? it.cover * it.optical_depth() : 0;
  };
  if (const auto source = std::ranges::max_element(layers, {}, weight);
      source != layers.end() && weight(*source) > 0)
    fall.top = (source->base + source->top) / 2;
  return fall;
}

/// Of the haze that stands for what falls, by rough power laws of its rate.
double extinction_of(const Fall& fall) {
  return fall.kind == FallKind::snow ? 2.5e-3 * std::pow(fall.rate, 0.8) : 2.5e-4 * std::pow(fall.rate, 0.63);
}

void add_falls(Weather& weather, const command::Weather& words) {
  constexpr double damp_air = fading_depth / 40e3;
  double extinction = 0;
  for (const WeatherLayer& layer : words.layer()) {
    if (layer.number() < rain_layer || layer.number() >= sand_layer || (layer.has_on() && !layer.on()))
      continue;
    const Fall fall = fall_of(layer, weather.layers);
    if (fall.rate == 0) continue;
    weather.falls.push_back(fall);
    extinction += layer.visibility() > 0 ? fading_depth / layer.visibility() : extinction_of(fall);
    double& left = fall.kind == FallKind::snow ? weather.snow_cover : weather.wetness;
    left = std::max(left, std::min(0.6 + 0.2 * fall.rate, 1.0));
  }
  if (!weather.visibility && extinction > 0)
    weather.visibility = std::max(fading_depth / (extinction + damp_air), 10.0);
  if (words.has_wetness()) weather.wetness = within(words.wetness(), 0, 1);
  if (words.has_snow_cover()) weather.snow_cover = within(words.snow_cover(), 0, 1);
}

void add_layers(Weather& weather, const command::Weather& words) {
  constexpr double over_fog = 8000;
  for (const WeatherLayer& given : words.layer()) {
    const int number = given.number();
    if ((number >= rain_layer && number < sand_layer) || number > dust_layer ||
        (given.has_on() && !given.on()))
      continue;
    Layer layer = layer_of(given, weather.elevation);
    if (layer.cover == 0 || layer.top <= layer.base) continue;
    if (layer.wind > 0 && given.has_wind_speed()) weather.winds.at(layer.wind) = wind_of(given);

    // A poor visibility is that of the fog or dust in which it was measured.
    const bool is_around = layer.is_grounded && layer.top > weather.elevation + 10 && layer.cover == 1;
    if (is_around && !(given.visibility() > 0) && weather.visibility.value_or(over_fog) < over_fog) {
      layer.extinction = fading_depth / words.visibility() - fading_depth / over_fog;
      weather.visibility = over_fog;
    }
    weather.layers.push_back(layer);
  }
}

std::optional<PlainFog> fog_of(const command::Fog& words) {
  if (!words.has_end() && !words.has_on())
    throw InputError("<fog> has no end. Add the metres at which it hides all.");
  if (words.has_on() && !words.on()) return {};
  if (!(words.end() > words.start() && words.start() >= 0))
    throw InputError("the fog's end, at {:g} m, is not beyond its start, at {:g} m.", words.end(),
                     words.start());
  const command::Paint& paint = words.colour();
  return PlainFog{words.start(), words.end(),
                  words.has_colour() ? glm::vec3(paint.red(), paint.green(), paint.blue()) : glm::vec3(0.75F),
                  words.has_below() ? words.below() : HUGE_VAL};
}

SeaState sea_of(const command::Weather& words) {
  // The middles of the ranges of WMO code table 3700. The last has no end.
  constexpr std::array heights{0.0, 0.05, 0.3, 0.875, 1.875, 3.25, 5.0, 7.5, 11.5, 16.0};
  const command::Sea& given = words.sea();
  // Fully developed, after Pierson and Moskowitz (1964).
  SeaState sea{.height = std::min(0.0214 * std::pow(within(words.wind_speed(), 0, 100), 2), heights.back()),
               .from = within(given.has_waves_from() ? given.waves_from() : words.wind_from(), -720, 720),
               .tide = within(given.tide(), -100, 100),
               .has_whitecaps = !given.has_whitecaps() || given.whitecaps()};
  if (given.has_state()) {
    const double state = within(given.state(), 0, 9);
    const auto lower = static_cast<size_t>(std::min(state, 8.0));
    sea.height = glm::mix(heights.at(lower), heights.at(lower + 1), state - static_cast<double>(lower));
  }
  if (given.has_height()) sea.height = within(given.height(), 0, 30);
  for (const command::Wave& wave : given.wave()) {
    if ((wave.has_on() && !wave.on()) || !(wave.height() > 0) || !(wave.length() > 0 || wave.period() > 0))
      continue;
    if (sea.trains.size() == most_trains) break;
    sea.trains.push_back(
        train_of({within(wave.height(), 0, 100), within(wave.length(), 0, 1e6), within(wave.period(), 0, 1e6),
                  within(wave.heading(), -720, 720), within(wave.phase(), -720, 720)}));
  }
  return sea;
}

}  // namespace forecasting
}  // namespace

double Layer::optical_depth() const { return extinction * (top - base) * (kind < LayerKind::fog ? 0.7 : 1); }

double usual_base(const command::WeatherLayer& words, double elevation) {
  return elevation +
         forecasting::usual_layers.at(static_cast<size_t>(forecasting::kind_of(words, elevation))).base;
}

Weather weather_of(const command::Weather& words, const Weather& before) {
  Weather weather{.elevation = words.elevation()};
  if (words.has_visibility()) weather.visibility = words.visibility();
  if (words.rvr() > 0) weather.runway_visual_range = forecasting::within(words.rvr(), 10, 1e4);
  weather.winds.fill(forecasting::wind_of(words));
  forecasting::add_layers(weather, words);
  forecasting::add_falls(weather, words);
  if (words.has_fog()) weather.fog = forecasting::fog_of(words.fog());

  if (const SeaState sea = forecasting::sea_of(words); sea.height > 0 || sea.tide != 0 || !sea.trains.empty())
    weather.waves =
        before.waves && before.waves->state() == sea ? before.waves : std::make_shared<const Waves>(sea);
  return weather;
}

// By Allard's law and the threshold of ICAO Doc 9328, or by contrast where that gives the longer range.
std::vector<Layer> layers_against(const Weather& weather, double background) {
  constexpr double edge_light = 10'000;
  constexpr double shallow_fog = 30;
  std::vector<Layer> layers = weather.layers;
  if (weather.runway_visual_range) {
    const double range = *weather.runway_visual_range;
    const double level = std::log10(std::max(background, 1.0));
    const double threshold = std::max(std::pow(10, 0.57 * level + 0.05 * level * level - 6.66), 8e-7);
    const double needed = std::max(std::log(edge_light / (threshold * range * range)), fading_depth) / range;
    const double extinction = needed - (weather.visibility ? fading_depth / *weather.visibility : 0);

    const auto fog = std::ranges::find_if(
        layers, [](const Layer& it) { return it.kind == LayerKind::fog && it.is_grounded && it.cover == 1; });
    if (fog != layers.end()) {
      fog->extinction = std::max(extinction, 1e-6);
    } else if (extinction > 0 && layers.size() < most_layers) {
      layers.push_back({.base = weather.elevation,
                        .top = weather.elevation + shallow_fog,
                        .extinction = extinction,
                        .is_grounded = true});
    }
  }
  std::ranges::stable_sort(layers, std::greater(), &Layer::top);
  return layers;
}

// Two streams, for droplets that scatter with a mean cosine of 0.85.
Overcast overcast_at(const std::vector<Layer>& layers, double height) {
  Overcast left;
  for (const Layer& layer : layers) {
    const double depth =
        layer.optical_depth() * std::clamp((layer.top - height) / (layer.top - layer.base), 0.0, 1.0);
    const double through = 1 / (1 + 0.11 * depth);
    const double stopped = layer.cover * (1 - std::exp(-depth));
    const double passed = 1 - layer.cover * (1 - through);
    // The sunlit sides of clouds shine through the gaps.
    left.diffused =
        left.diffused * passed + left.direct * stopped * glm::mix(through, 1.0, 0.55 * (1 - layer.cover));
    left.sky *= passed;
    left.direct *= 1 - stopped;
  }
  return left;
}

}  // namespace earthrise::features

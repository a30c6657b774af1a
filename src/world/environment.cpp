#include "world/environment.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "command/metar.h"
#include "core/error.h"
#include "core/text.h"
#include "features/waves.h"
#include "media/image_file.h"
#include "sky/atmosphere.h"

namespace earthrise::world {

namespace {

/// Merges those of one number, of which later ones win.
template <class Item>
void merge_by_number(google::protobuf::RepeatedPtrField<Item>& items) {
  constexpr int highest = 255;
  std::map<int, Item> merged;
  for (const Item& item : items) {
    if (item.number() < 0 || item.number() > highest)
      throw InputError("a layer or wave cannot have the number {}. Choose from 0 to {}.", item.number(),
                       highest);
    merged[item.number()].MergeFrom(item);
  }
  items.Clear();
  for (auto& [number, item] : merged) *items.Add() = std::move(item);
}

using command::most_clouds;

/// Gives it the thickness that its top asks for, with the base that `before` has if it has none.
void settle_top(command::WeatherLayer& layer, const command::Weather& before) {
  if (!layer.has_top()) return;
  const auto old = std::ranges::find(before.layer(), layer.number(), &command::WeatherLayer::number);
  command::WeatherLayer whole = old != before.layer().end() ? *old : command::WeatherLayer();
  whole.MergeFrom(layer);
  double base = before.elevation();
  if (layer.number() >= 1 && layer.number() <= most_clouds) base = features::usual_base(whole, base);
  if (whole.has_base()) base = whole.base();
  if (layer.has_thickness())
    throw InputError("layer {} has both a top and a thickness. Give one.", layer.number());
  if (!(layer.top() > base))
    throw InputError(
        "the top of layer {}, at {:g} m, is not above its base, at {:g} m. Both are above sea level.",
        layer.number(), layer.top(), base);
  layer.set_base(base);
  layer.set_thickness(layer.top() - base);
  layer.clear_top();
}

/// Puts clouds, the fog layer, rain and snow among the numbered layers, before those that are there.
void number_layers(command::Weather& change) {
  google::protobuf::RepeatedPtrField<command::WeatherLayer> layers;
  const auto add = [&](int number) -> command::WeatherLayer& {
    command::WeatherLayer& layer = *layers.Add();
    layer.set_number(number);
    layer.set_on(true);
    return layer;
  };
  const auto add_slab = [&](int number, const auto& words) -> command::WeatherLayer& {
    command::WeatherLayer& layer = add(number);
    if (words.has_cover()) layer.set_coverage(words.cover());
    if (words.has_base()) layer.set_base(words.base());
    if (words.has_top()) layer.set_top(words.top());
    return layer;
  };

  for (int n = 0; n < change.cloud_size(); ++n) {
    const command::Cloud& cloud = change.cloud(n);
    const int number = cloud.has_number() ? cloud.number() : n + 1;
    if (number < 1 || number > most_clouds)
      throw InputError("there are only {} layers of cloud. Give number= to change one of them.", most_clouds);
    command::WeatherLayer& layer = add_slab(number, cloud);
    if (cloud.has_type()) layer.set_cloud_type(cloud.type());
    if (cloud.has_lightning()) layer.set_lightning(cloud.lightning());
  }
  if (change.has_fog_layer()) {
    command::WeatherLayer& layer = add_slab(0, change.fog_layer());
    if (change.fog_layer().has_visibility()) layer.set_visibility(change.fog_layer().visibility());
  }
  if (change.has_rain()) add(4).set_rate(change.rain());
  if (change.has_snow()) add(5).set_rate(change.snow());

  layers.MergeFrom(change.layer());
  *change.mutable_layer() = std::move(layers);
  change.clear_cloud();
  change.clear_fog_layer();
  change.clear_rain();
  change.clear_snow();
}

/// Forgets the words that a change says in another way.
void make_way(command::Weather& words, const command::Weather& change) {
  for (command::WeatherLayer& old : *words.mutable_layer()) {
    const auto same = std::ranges::find(change.layer(), old.number(), &command::WeatherLayer::number);
    if (same != change.layer().end() && same->has_severity()) old.clear_rate();
  }
  if (change.sea().has_state() && words.has_sea()) words.mutable_sea()->clear_height();
  if (change.fog().has_colour() && words.has_fog()) words.mutable_fog()->clear_colour();
}

}  // namespace

std::vector<std::string> Environment::apply(command::Weather change, RunTime now) {
  command::Weather words = weather && !change.reset() ? *weather : command::Weather();
  if (weather && weather->has_elevation()) words.set_elevation(weather->elevation());
  if (change.has_elevation()) words.set_elevation(change.elevation());
  if (!(std::abs(words.elevation()) < 1e4))
    throw InputError("the weather's elevation is {:g}. Give a station's, in metres.", words.elevation());
  command::Metar report;
  if (change.has_metar()) {
    report = command::read_metar(change.metar(), words.elevation());
    if (words.has_elevation()) report.weather.set_elevation(words.elevation());
    if (words.has_sea()) *report.weather.mutable_sea() = words.sea();
    words = std::move(report.weather);
  }
  change.clear_reset();
  change.clear_metar();
  number_layers(change);
  merge_by_number(*change.mutable_layer());
  for (command::WeatherLayer& layer : *change.mutable_layer()) settle_top(layer, words);
  make_way(words, change);
  words.MergeFrom(change);
  merge_by_number(*words.mutable_layer());
  if (words.has_sea()) merge_by_number(*words.mutable_sea()->mutable_wave());
  if (!(words.visibility() >= 0))
    throw InputError("the visibility is {:g}. Give metres.", words.visibility());
  Environment after = *this;
  after.weather = std::make_shared<const command::Weather>(std::move(words));
  after.work_out_weather();
  for (size_t wind = 0; wind < drifts.size(); ++wind) {
    const glm::dvec2 velocity(after.conditions.winds.at(wind));
    if (velocity != drifts.at(wind).velocity) after.drifts.at(wind) = {drift_at(wind, now), velocity, now};
  }
  *this = std::move(after);
  return std::move(report.warnings);
}

void warn_of_skipped(const std::vector<std::string>& warnings, Log& log) {
  for (const std::string& warning : warnings) log.warn_once(warning, warning);
}

void Environment::work_out_weather() {
  conditions = features::weather_of(weather ? *weather : command::Weather(), conditions);
  visibility.reset();
  if (conditions.visibility)
    visibility =
        std::clamp(sky::visibility_at_sea_level(*conditions.visibility, conditions.elevation), 10.0, 1e7);
}

double Environment::swell_at(const LatLon& where, double water_height, RunTime time) const {
  // Queries find sea level to within this.
  constexpr double leeway = 0.05;
  return conditions.waves && std::abs(water_height) < leeway
             ? conditions.waves->height_at(where, to_seconds(time))
             : 0;
}

void Environment::apply(const command::Exposure& change) {
  if (change.has_ev()) exposure.ev = change.ev();
  if (change.automatic()) exposure.ev.reset();
  if (change.has_compensation()) exposure.compensation = change.compensation();
}

void Environment::apply(const command::SkyBox& change) {
  SkyBox box = sky_box;
  const std::array files{change.north(), change.east(), change.south(),
                         change.west(),  change.up(),   change.down()};
  for (size_t face = 0; face < files.size(); ++face) {
    if (files[face].empty()) continue;
    auto image = media::read_image(files[face]);
    if (!image) throw InputError("{}", image.error());
    box.faces[face] = std::make_shared<const media::Image>(std::move(*image));
  }
  if (change.has_luminance()) box.luminance = change.luminance();
  sky_box = std::move(box);
  auto words = std::make_shared<command::SkyBox>(sky_box_words ? *sky_box_words : command::SkyBox());
  words->MergeFrom(change);
  sky_box_words = std::move(words);
}

}  // namespace earthrise::world

#include "world/environment.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "command/metar.h"
#include "core/error.h"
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

/// Gives it the thickness that its top asks for, with the base that `before` has if it has none.
void settle_top(command::WeatherLayer& layer, const command::Weather& before) {
  if (!layer.has_top()) return;
  double base = layer.base();
  for (const command::WeatherLayer& old : before.layer()) {
    if (old.number() == layer.number() && !layer.has_base() && old.has_base()) base = old.base();
  }
  if (layer.has_thickness())
    throw InputError("layer {} has both a top and a thickness. Give one.", layer.number());
  if (!(layer.top() > base))
    throw InputError(
        "the top of layer {}, at {:g} m, is not above its base, at {:g} m. Both are above sea level.",
        layer.number(), layer.top(), base);
  layer.set_thickness(layer.top() - base);
  layer.clear_top();
}

}  // namespace

std::vector<std::string> Environment::apply(command::Weather change) {
  command::Weather words = weather && !change.reset() ? *weather : command::Weather();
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
  merge_by_number(*change.mutable_layer());
  for (command::WeatherLayer& layer : *change.mutable_layer()) settle_top(layer, words);
  words.MergeFrom(change);
  merge_by_number(*words.mutable_layer());
  if (words.has_sea()) merge_by_number(*words.mutable_sea()->mutable_wave());
  if (!(words.visibility() >= 0))
    throw InputError("the visibility is {:g}. Give metres.", words.visibility());
  visibility.reset();
  if (words.has_visibility())
    visibility = std::clamp(sky::visibility_at_sea_level(words.visibility(), words.elevation()), 10.0, 1e7);
  weather = std::make_shared<const command::Weather>(std::move(words));
  return std::move(report.skipped);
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

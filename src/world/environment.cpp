#include "world/environment.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "command/schema.pb.h"
#include "core/error.h"
#include "media/image_file.h"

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

}  // namespace

void Environment::apply(const command::Weather& change) {
  auto words = std::make_shared<command::Weather>(weather && !change.reset() ? *weather : command::Weather());
  words->MergeFrom(change);
  words->clear_reset();
  merge_by_number(*words->mutable_layer());
  if (words->has_sea()) merge_by_number(*words->mutable_sea()->mutable_wave());
  if (std::isnan(words->visibility())) throw InputError("the visibility is not a number. Give metres.");
  visibility.reset();
  if (words->has_visibility()) visibility = std::clamp(words->visibility(), 10.0, 1e7);
  weather = std::move(words);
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

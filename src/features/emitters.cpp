#include "features/emitters.h"

#include <algorithm>
#include <array>

#include "command/fields.h"
#include "command/schema.pb.h"
#include "core/error.h"
#include "core/text.h"
#include "media/image_file.h"

namespace earthrise::features {
namespace {
namespace emitting {

/// In the order of the schema, as word=value.
constexpr std::array presets{
    "rate=14 velocity=0,0,-3 spread=1.1 lifetime=24 gravity=-0.07 drag=0.25 size=1.5,5,9,13,17 "
    "opacity=0.75,0.5,0.3,0.13,0 spin=30,8 colours=0.2,0.19,0.18,0.45,0.45,0.45",
    "rate=130 velocity=0,0,-1.5 spread=0.5 lifetime=1.3 gravity=-1 drag=1.6 size=0.8,1.3,0.9,0.3 "
    "extent=1,1,0 "
    "opacity=0,0.45,0.35,0.2,0 spin=90 glow=20000,14000,5000,600 "
    "colours=1,0.72,0.3,1,0.55,0.12,0.9,0.3,0.04,0.4,0.1,0.03",
    "rate=1500 velocity=0,0,-12 spread=0.45 lifetime=2.6 gravity=1 drag=0.15 size=0.1,0.22,0.4 "
    "opacity=0.7,0.3,0.16,0.06 spin=60 colours=0.92,0.96,1",
    "rate=60 velocity=-8,0,0 spread=0.5 lifetime=3.5 gravity=-0.06 drag=2 size=0.4,2.2,3.5 "
    "opacity=0.3,0.1,0.04,0 spin=50,15 colours=0.25,0.25,0.26",
    "rate=120 velocity=0,0,0 spread=0.35 lifetime=50 gravity=0 drag=0.08 inherit=0 size=5,16,24,31,37 "
    "opacity=0.4,0.16,0.09,0.04,0 spin=6 colours=1,1,1"};

/// A list takes the place of the last, where protobuf would add to it.
void merge(command::Emitter& words, const command::Emitter& change) {
  if (change.size_size() > 0) words.clear_size();
  if (change.opacity_size() > 0) words.clear_opacity();
  if (change.spin_size() > 0) words.clear_spin();
  if (change.glow_size() > 0) words.clear_glow();
  if (change.colours_size() > 0 || change.has_colour()) words.clear_colours(), words.clear_colour();
  if (change.has_offset()) words.clear_offset();
  if (change.has_to()) words.clear_to();
  if (change.has_extent()) words.clear_extent();
  if (change.has_velocity()) words.clear_velocity();
  words.MergeFrom(change);
}

void check(const command::Emitter& words) {
  const auto require = [](std::string_view word, const auto& list, double least, double most) {
    constexpr int longest = 192;
    if (list.size() > longest ||
        !std::ranges::all_of(list, [&](double it) { return it >= least && it <= most; }))
      throw InputError("an emitter's {} must be up to {} numbers from {} to {}.", word, longest, least, most);
  };
  require("size", words.size(), 0, 1e4);
  require("opacity", words.opacity(), 0, 1);
  require("spin", words.spin(), -1e5, 1e5);
  require("glow", words.glow(), 0, 1e9);
  require("colours", words.colours(), 0, 1);
  if (words.colours_size() % 3 != 0)
    throw InputError("an emitter's colours need red, green and blue for each.");
  if (!(words.rate() >= 0 && words.lifetime() > 0 &&
        words.rate() * words.lifetime() <= most_particles_of_emitter))
    throw InputError(
        "an emitter would have {:.0f} particles at once. Keep its rate times its lifetime within {}.",
        words.rate() * words.lifetime(), most_particles_of_emitter);
}

command::Emitter completed(const command::Emitter& said) {
  if (!command::Emitter::Preset_IsValid(said.preset())) throw InputError("an emitter has an unknown preset.");
  command::Emitter words;
  words.set_wind(1);
  words.set_inherit(1);
  for (const std::string_view pair : split(presets.at(said.preset()), " "))
    command::set_field(words, pair.substr(0, pair.find('=')), pair.substr(pair.find('=') + 1));
  merge(words, said);
  if (words.has_colour()) {
    for (const double part : {words.colour().red(), words.colour().green(), words.colour().blue()})
      words.add_colours(part);
  }
  check(words);
  if (words.has_on() && !words.on()) words.set_rate(0);
  return words;
}

}  // namespace emitting
}  // namespace

double Emitter::lifetime() const {
  double longest = 0;
  for (const Spell& spell : spells) longest = std::max(longest, spell.words->lifetime());
  return longest;
}

Emitter emitter_after(const Emitter* before, const command::Emitter& change, double now) {
  constexpr size_t most_spells = 128;
  Emitter emitter = before != nullptr ? *before : Emitter();
  auto said = std::make_shared<command::Emitter>(before != nullptr ? *before->said : command::Emitter());
  emitting::merge(*said, change);
  const auto words = std::make_shared<const command::Emitter>(emitting::completed(*said));
  if (change.has_texture() && (before == nullptr || change.texture() != before->said->texture())) {
    auto image = media::read_image(change.texture());
    if (!image) throw InputError("{}", image.error());
    emitter.texture = std::make_shared<const media::Image>(std::move(*image));
  }
  emitter.said = std::move(said);

  std::vector<Spell>& spells = emitter.spells;
  if (spells.empty() || now == 0) {
    spells = {{now == 0 ? -words->lifetime() : now, 0, words}};
  } else if (now <= spells.back().since || (now - spells.back().since < emitter.lifetime() / most_spells &&
                                            (words->rate() > 0) == (spells.back().words->rate() > 0))) {
    spells.back().words = words;
  } else {
    const Spell& last = spells.back();
    spells.push_back({now, last.born + (now - last.since) * last.words->rate(), words});
  }
  // Switching always starts a spell, so one that flickers loses its oldest particles.
  while (spells.size() > 4 * most_spells ||
         (spells.size() > 1 && spells[1].since + spells[0].words->lifetime() < now))
    spells.erase(spells.begin());
  return emitter;
}

}  // namespace earthrise::features

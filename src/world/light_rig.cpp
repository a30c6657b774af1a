#include "world/light_rig.h"

#include <array>

#include "command/lights.h"
#include "world/light_sites.h"

namespace earthrise::world {
namespace {

constexpr std::array<float, command::brightest_step + 1> level_of_step{0, 0.01F, 0.03F, 0.1F, 0.3F, 1};

float level_of(const command::Light& words) {
  if (words.has_on() && !words.on()) return 0;
  return level_of_step[words.has_step() ? words.step() : command::brightest_step];
}

glm::vec3 colour_from(const command::Colour& colour) {
  return model::light_colour(glm::vec3(colour.red(), colour.green(), colour.blue()));
}

/// What a light point has in common with a light.
model::Light light_at(const LightSite& site, const command::Light& words) {
  model::Light light{
      .position = site.pose.position,
      .direction = site.pose.parent_from_body * ned_from_body(site.attitude) * glm::dvec3(1, 0, 0),
      .colour = colour_from(site.colour),
      .intensity = static_cast<float>(site.intensity),
      .range = static_cast<float>(words.range()),
      .shadows = words.shadows(),
      .flash = {.period = words.period(), .phase = static_cast<float>(glm::fract(site.phase))}};
  if (words.type() == command::LIGHT_TYPE_SPOT) light.kind = model::LightKind::spot;
  if (words.type() == command::LIGHT_TYPE_DIRECTIONAL) light.kind = model::LightKind::directional;
  if (words.type() == command::LIGHT_TYPE_AMBIENT) light.kind = model::LightKind::ambient;
  if (words.has_cone()) light.cone = static_cast<float>(words.cone());
  if (words.has_softness()) light.softness = static_cast<float>(words.softness());
  if (words.has_duty()) light.flash.duty = static_cast<float>(words.duty());
  return light;
}

model::Lobe lobe_at(const LightSite& site, const command::Light& words) {
  const glm::dquat parent_from_lamp = site.pose.parent_from_body * ned_from_body({site.attitude.heading});
  model::Lobe lobe{.ahead = parent_from_lamp * glm::dvec3(1, 0, 0),
                   .up = parent_from_lamp * glm::dvec3(0, 0, -1),
                   .elevation = static_cast<float>(site.attitude.pitch),
                   .back_colour = colour_from(words.back_colour()),
                   .lower_colour = colour_from(words.lower_colour())};
  if (words.has_lobe()) lobe.widths = {words.lobe().horizontal(), words.lobe().vertical()};
  if (words.has_softness()) lobe.softness = static_cast<float>(words.softness());
  return lobe;
}

LightSet make_light_set(const command::Light& words, const terrain::Ground* ground) {
  const bool only_seen = words.type() == command::LIGHT_TYPE_LIGHT_POINT;
  LightSet set;
  for (const LightSite& site : light_sites(words, ground)) {
    const model::Light light = light_at(site, words);
    if (!only_seen) set.lights.push_back(light);
    if (!only_seen && (!words.seen() || command::is_global(words))) continue;
    model::LightPoint& point = set.points.emplace_back(model::lamp_of(light));
    if (only_seen) point.lobe = lobe_at(site, words);
    point.lobe.spill = static_cast<float>(words.spill());
    if (words.has_size()) point.size = static_cast<float>(words.size());
  }
  return set;
}

}  // namespace

void LightRig::apply(const command::Light& change, const terrain::Ground* ground) {
  const auto named = slot_of_name_.find(change.name());
  const bool is_new = named == slot_of_name_.end();
  const size_t slot = is_new ? groups_.size() : named->second;
  auto words = std::make_shared<command::Light>(is_new ? command::Light() : *words_[slot]);
  command::merge_light(*words, change);
  command::check_light(*words, ground != nullptr ? command::Mount::fixed : command::Mount::entity);
  auto members = !is_new && command::only_switches(change)
                     ? groups_[slot].members
                     : std::make_shared<const LightSet>(make_light_set(*words, ground));

  if (is_new) {
    groups_.emplace_back();
    words_.emplace_back();
    if (!change.name().empty()) slot_of_name_[change.name()] = slot;
  }
  groups_[slot] = {change.name(), std::move(members), level_of(*words)};
  words_[slot] = std::move(words);
  published_.reset();
}

const command::Light* LightRig::named(const std::string& name) const {
  const auto found = slot_of_name_.find(name);
  return found != slot_of_name_.end() ? words_[found->second].get() : nullptr;
}

LightRig LightRig::remade(const Words& words, const terrain::Ground* ground) const {
  const auto but_for_switching = [](command::Light light) {
    light.clear_on();
    light.clear_step();
    return light.SerializeAsString();
  };
  LightRig rig;
  for (size_t slot = 0; slot < words.size(); ++slot) {
    const command::Light& light = *words[slot];
    if (slot < words_.size() && but_for_switching(light) == but_for_switching(*words_[slot])) {
      if (!light.name().empty()) rig.slot_of_name_[light.name()] = rig.groups_.size();
      rig.groups_.push_back({light.name(), groups_[slot].members, level_of(light)});
      rig.words_.push_back(words[slot]);
    } else {
      rig.apply(light, ground);
    }
  }
  return rig;
}

std::shared_ptr<const LightGroups> LightRig::groups() {
  if (!published_ && !groups_.empty()) published_ = std::make_shared<const LightGroups>(groups_);
  return published_;
}

}  // namespace earthrise::world

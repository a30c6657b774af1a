// The commands that follow from what was asked of parts, components and animations.
#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"
#include "link/cigi/controls.h"
#include "world/articulate.h"

namespace earthrise::link::cigi {
namespace {

using Numbers = std::array<std::optional<double>, 7>;

/// Null unless a command has set it.
const world::Running* running_of(const world::Entity& entity, int control) {
  const world::Drive* drive = world::drive_of(entity, control);
  return drive != nullptr ? &drive->running : nullptr;
}

bool rests_at(const world::Running* running, double value) {
  return running != nullptr && running->value == value && running->rate == 0;
}

/// For a part that has only a plain value, such as a dataref's: whichever freedom the host uses stands for
/// that.
Numbers as_plain_value(const Numbers& numbers) {
  std::optional<double> largest;
  for (const std::optional<double>& number : numbers) {
    if (number && (!largest || std::abs(*number) > std::abs(*largest))) largest = number;
  }
  return {largest};
}

bool would_change(const world::Entity& entity, model::Channel channel, double value, RunTime now) {
  world::Entity trial = entity;
  world::set_channel(trial, channel, value, now);
  return world::setting_of(trial, channel) != world::setting_of(entity, channel);
}

bool is_at_end(const world::Entity& entity, int control, RunTime now) {
  const world::Running* running = running_of(entity, control);
  if (running == nullptr) return true;
  const model::Control& clip = entity.model->controls[control];
  return running->rate > 0 ? running->at(now) >= clip.most : running->at(now) <= clip.least;
}

void report_missing(int id, model::Control::Kind kind, const std::string& name, Desk& desk) {
  constexpr std::array words{"part", "switch", "clip"};
  const char* word = words.at(static_cast<size_t>(kind));
  desk.fault(Fault::refused,
             fmt::format("sets the {} {} of entity {}, whose model has none. `earthrise info` lists what it "
                         "has; name one with <bind>.",
                         word, quote(name), id),
             word);
}

}  // namespace

void Controls::finish(Desk& desk) {
  command::Command command;
  command::ChannelBatch& batch = *command.mutable_channels();
  for (const auto& [key, value] : std::exchange(channels_, {})) {
    const world::Entity* entity = entities_.find(key.first, desk);
    if (entity == nullptr ||
        !would_change(*entity, static_cast<model::Channel>(key.second), value, desk.now()))
      continue;
    batch.add_index(entity->index);
    batch.add_channel(key.second);
    batch.add_value(static_cast<float>(value));
  }
  if (batch.index_size() > 0) desk.apply(command);

  std::erase_if(wishes_, [&](const auto& entry) {
    const auto& [id, wishes] = entry;
    if (const world::Entity* entity = entities_.find(id, desk)) {
      if (desk.world().awaits_model(*entity)) return false;
      for (const auto& [target, wished] : wishes) grant(id, target, wished, desk);
    }
    wish_count_ -= wishes.size();
    return true;
  });
}

void Controls::grant(int id, const Target& target, const Wish& wished, Desk& desk) {
  using enum model::Control::Kind;
  const auto& [kind, name] = target;
  const world::Entity& entity = *entities_.find(id, desk);
  const std::vector<int> controls = world::find_controls(*entity.model, kind, name);
  const std::optional<double> value = wished.values[0];
  if (controls.empty()) report_missing(id, kind, name, desk);
  if (kind == clip && !value) return grant_clip(id, name, controls, wished.play, desk);
  if (controls.empty()) return;

  command::Command command;
  command::Entity& change = *command.mutable_entity();
  change.set_name(entity.name);
  const world::Running* running = running_of(entity, controls.front());
  if (kind == part) write_part(entity, name, controls, wished, change, desk);
  if (kind == state && value && !rests_at(running, std::round(*value))) {
    command::Switch& words = *change.add_switch_();
    words.set_name(name);
    words.set_state(static_cast<int>(std::clamp(std::round(*value), -1e9, 1e9)));
  }
  if (kind == clip && value && !rests_at(running, *value)) {
    command::Clip& words = *change.add_clip();
    words.set_name(name);
    words.set_time(*value);
    words.set_rate(0);
    words.set_loop(false);
  }
  if (world::names_controls(change)) desk.apply(command);
}

void Controls::write_part(const world::Entity& entity, const std::string& name,
                          const std::vector<int>& controls, const Wish& wished, command::Entity& change,
                          Desk& desk) {
  const auto add = [&]() -> command::Part& {
    change.add_part()->set_name(name);
    return *change.mutable_part()->rbegin();
  };
  if (wished.hidden && *wished.hidden != world::is_hidden(entity, controls.front()))
    add().set_hidden(*wished.hidden);

  const std::vector<model::Control>& all = entity.model->controls;
  const bool is_plain =
      std::ranges::all_of(controls, [&](int i) { return all[i].freedom == model::Freedom::value; });
  const Numbers values = is_plain ? as_plain_value(wished.values) : wished.values;
  const Numbers rates = is_plain ? as_plain_value(wished.rates) : wished.rates;
  for (size_t f = 0; f < values.size(); ++f) {
    const auto control = std::ranges::find_if(controls, [&](int i) {
      return f == 0 ? all[i].is_main : all[i].freedom == static_cast<model::Freedom>(f);
    });
    if (control == controls.end()) {
      if (values[f].value_or(0) != 0 || rates[f].value_or(0) != 0)
        desk.warn_once(
            "freedom",
            fmt::format(
                "moves the part {} of \"{}\" in a way that it cannot. `earthrise info` lists its freedoms.",
                quote(name), entity.name));
      continue;
    }
    const world::Running* running = running_of(entity, *control);
    const bool has_new_value = values[f] && !rests_at(running, *values[f]);
    const bool has_new_rate =
        rates[f] && *rates[f] != (running != nullptr ? running->rate : all[*control].rate);
    if (!has_new_value && !has_new_rate) continue;
    command::Part& words = add();
    words.set_freedom(static_cast<command::Freedom>(f));
    if (has_new_value) words.set_value(*values[f]);
    if (has_new_rate) words.set_rate(*rates[f]);
  }
}

/// A clip that the model lacks ends at once, since a host may wait for that. All those share one record.
void Controls::grant_clip(int id, const std::string& name, const std::vector<int>& controls, const Play& how,
                          Desk& desk) {
  const auto [entry, is_first] = playing_[id].try_emplace(controls.empty() ? "" : name);
  Playing& playing = entry->second;
  if (!is_first && playing.play == how) {
    playing.was_repeated = playing.was_repeated || !playing.has_ended;
    if (!how.rewinds || how.rate == 0 || (how.is_state && playing.was_repeated)) return;
  }
  playing = {
      .play = how, .control = controls.empty() ? -1 : controls.front(), .was_repeated = controls.empty()};
  if (controls.empty()) return;

  const world::Entity& entity = *entities_.find(id, desk);
  const model::Control& control = entity.model->controls[playing.control];
  command::Command command;
  command.mutable_entity()->set_name(entity.name);
  command::Clip& clip = *command.mutable_entity()->add_clip();
  clip.set_name(name);
  if (how.rewinds) clip.set_time(how.rate < 0 ? control.most : control.least);
  clip.set_rate(how.rate);
  clip.set_loop(how.loops);
  desk.apply(command);
}

std::vector<AnimationStop> Controls::take_stops(const Desk& desk) {
  std::vector<AnimationStop> stops;
  for (auto& [id, clips] : playing_) {
    const world::Entity* entity = entities_.find(id, desk);
    for (auto& [name, playing] : clips) {
      if (entity == nullptr || playing.has_ended || playing.play.loops || playing.play.rate == 0) continue;
      playing.has_ended = is_at_end(*entity, playing.control, desk.now());
      if (playing.has_ended && playing.play.notifies) stops.push_back({id});
    }
  }
  return stops;
}

}  // namespace earthrise::link::cigi

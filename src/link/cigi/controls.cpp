// What packets ask of parts, components and animations.
#include "link/cigi/controls.h"

#include <fmt/core.h>

#include <algorithm>

#include "command/lights.h"
#include "core/error.h"

namespace earthrise::link::cigi {
namespace {

using ControlKind = model::Control::Kind;

constexpr int entity_class = 0;
constexpr int system_class = 13;
constexpr size_t most_wishes = 65536;

/// States 0 and 1 stand for themselves, and any other for the float in the first word.
double value_of(const ComponentControl& component) {
  if (component.component_state <= 1) return component.component_state;
  return std::bit_cast<float>(component.data[0]);
}

void warn_of_component(const ComponentControl& component, Desk& desk) {
  desk.warn_once("component",
                 fmt::format("sets component {} of class {}, which means nothing here. Give it a <bind>.",
                             component.component_id, component.component_class));
}

}  // namespace

std::string part_name_of(const command::Binding* binding, int number) {
  return binding != nullptr ? binding->to_part() : fmt::format("#{}", number);
}

Controls::Controls(const command::Connect& connect, Entities& entities) : entities_(entities) {
  for (const command::Binding& binding : connect.bind()) {
    if (!binding.has_component() || !binding.has_to_light())
      throw InputError(
          "a <bind> in <connect> is for fixed lights. Give it component and to-light, or move it into a "
          "<type>.");
    fixed_lights_[binding.component()] = binding.to_light();
  }
}

void Controls::take(const ArticulatedPart& part, Desk& desk) {
  if (entities_.require(part.entity_id, desk) == nullptr) return;
  const command::Binding* binding = entities_.part_binding(part.entity_id, part.part_id);
  if (binding != nullptr && binding->has_to_light())
    return switch_light(part.entity_id, binding->to_light(), part.part_enable, 0, desk);
  if (binding != nullptr && !binding->has_to_part()) {
    std::optional<double> largest;
    for (size_t i = 0; i < part.values.size(); ++i) {
      if (part.enabled[i] && (!largest || std::abs(part.values[i]) > std::abs(*largest)))
        largest = part.values[i];
    }
    if (largest) follow(part.entity_id, *binding, *largest, desk);
    return;
  }
  Wish& wished = wish(part.entity_id, ControlKind::part, part_name_of(binding, part.part_id), desk);
  wished.hidden = !part.part_enable;
  for (size_t i = 0; i < part.values.size(); ++i) {
    if (part.enabled[i]) wished.values[i + 1] = part.values[i];
  }
}

void Controls::take(const ShortArticulatedPart& parts, Desk& desk) {
  for (size_t i = 0; i < parts.dof.size(); ++i) {
    ArticulatedPart part{parts.entity_id, parts.part_id[i], parts.part_enable[i]};
    const int freedom = parts.dof_select[i] - 1;
    if (freedom < 0 || freedom >= std::ssize(part.values)) continue;
    part.enabled[freedom] = true;
    part.values[freedom] = parts.dof[i];
    take(part, desk);
  }
}

void Controls::take(const RateControl& rate, Desk& desk) {
  if (!rate.apply_to_part || entities_.require(rate.entity_id, desk) == nullptr) return;
  const command::Binding* binding = entities_.part_binding(rate.entity_id, rate.part_id);
  if (binding != nullptr && !binding->has_to_part())
    return desk.warn_once(
        "part rate",
        fmt::format("gives rates to part {}, which is bound to no part. Send its values instead.",
                    rate.part_id));
  wish(rate.entity_id, ControlKind::part, part_name_of(binding, rate.part_id), desk).rates = {
      std::nullopt,   rate.linear.x,  rate.linear.y, rate.linear.z,
      rate.angular.z, rate.angular.y, rate.angular.x};
}

void Controls::take(const ComponentControl& component, Desk& desk) {
  const int id = component.instance_id;
  const int number = component.component_id;
  const int state = component.component_state;
  if (component.component_class == system_class && fixed_lights_.contains(number))
    return switch_light({}, fixed_lights_.at(number), state != 0, component.data[0], desk);
  if (component.component_class != entity_class) return warn_of_component(component, desk);
  if (entities_.require(id, desk) == nullptr) return;

  const command::Binding* binding = entities_.component_binding(id, number);
  if (binding == nullptr) {
    if (!command::Channel_IsValid(number - 1)) return warn_of_component(component, desk);
    channels_[{id, static_cast<command::Channel>(number - 1)}] = value_of(component);
  } else if (binding->has_to_light()) {
    switch_light(id, binding->to_light(), state != 0, component.data[0], desk);
  } else if (binding->has_to_clip()) {
    const bool runs = state == 1 || state == 2;
    wish(id, ControlKind::clip, binding->to_clip(),
         desk) = {.play = {state <= 2, runs ? 1.0 : 0.0, state == 2}};
  } else {
    follow(id, *binding, binding->has_to_switch() ? state : value_of(component), desk);
  }
}

void Controls::take(const EntityControl& control, Desk& desk) {
  enum State { stop, pause, start, resume };
  const int id = control.entity_id;
  const int state = control.animation_state;
  if (!entities_.is_version_3() || entities_.find(id, desk) == nullptr) return;
  if (state == stop && !animated_.contains(id)) return;
  animated_.insert(id);
  const double rate = control.animation_direction ? -1 : 1;
  play(id, 0,
       {state == stop || state == start, state == stop || state == pause ? 0 : rate, control.animation_loop,
        true},
       desk);
}

void Controls::take(const AnimationControl& animation, Desk& desk) {
  if (entities_.require(animation.entity_id, desk) == nullptr) return;
  const double rate = animation.speed != 0 ? animation.speed : 1;
  play(animation.entity_id, animation.animation_id,
       {animation.frame_reset, animation.animation_state ? rate : 0, animation.loop, true, false}, desk);
}

void Controls::play(int id, int animation, const Play& how, Desk& desk) {
  const command::Binding* binding = entities_.animation_binding(id, animation);
  if (binding == nullptr || binding->has_to_clip()) {
    wish(id, ControlKind::clip, binding != nullptr ? binding->to_clip() : fmt::format("#{}", animation + 1),
         desk) = {.play = how};
  } else if (binding->has_to_light()) {
    switch_light(id, binding->to_light(), how.rate != 0, 0, desk);
  } else {
    follow(id, *binding, how.rate, desk);
  }
}

/// Sets a channel, a switch, a clip's time or a part's main freedom.
void Controls::follow(int id, const command::Binding& binding, double value, Desk& desk) {
  if (!std::isfinite(value)) return;
  if (binding.has_to_channel()) channels_[{id, binding.to_channel()}] = value;
  if (binding.has_to_part()) wish(id, ControlKind::part, binding.to_part(), desk).values[0] = value;
  if (binding.has_to_switch()) wish(id, ControlKind::state, binding.to_switch(), desk).values[0] = value;
  if (binding.has_to_clip()) wish(id, ControlKind::clip, binding.to_clip(), desk).values[0] = value;
}

Controls::Wish& Controls::wish(int id, ControlKind kind, const std::string& name, Desk& desk) {
  std::map<Target, Wish>& wishes = wishes_[id];
  const Target target(kind, name);
  if (wishes.contains(target)) return wishes.at(target);
  if (wish_count_ >= most_wishes) {
    desk.fault(Fault::refused,
               fmt::format("moves more than {} parts of models that are still loading. Have the host wait.",
                           most_wishes),
               "wishes");
    return nowhere_;
  }
  ++wish_count_;
  return wishes[target];
}

/// A step that there is not leaves the brightness as it is.
void Controls::switch_light(std::optional<int> id, const std::string& name, bool on, uint32_t step,
                            Desk& desk) {
  const world::Entity* carrier = id ? entities_.find(*id, desk) : nullptr;
  command::Command command;
  if (carrier != nullptr) command.mutable_entity()->set_name(carrier->name);
  command::Light& light =
      carrier != nullptr ? *command.mutable_entity()->add_light() : *command.mutable_light();
  light.set_name(name);
  if (const command::Light* words = desk.world().light_named(name, carrier)) {
    light.set_on(!words->has_on() || words->on());
    light.set_step(words->has_step() ? words->step() : command::brightest_step);
    lights_as_found_[id].try_emplace(name, command);
  }
  const bool has_step = step >= 1 && step <= command::brightest_step;
  if (light.has_on() && light.on() == on && (!has_step || std::cmp_equal(light.step(), step))) return;
  light.set_on(on);
  if (has_step) light.set_step(static_cast<int>(step));
  desk.apply(command);
}

void Controls::put_back_lights(std::optional<int> id, Desk& desk) {
  const auto lights = lights_as_found_.extract(id);
  if (!lights || (id && entities_.find(*id, desk) == nullptr)) return;
  for (const auto& [name, command] : lights.mapped()) desk.apply(command);
}

void Controls::forget(int id, Desk& desk) {
  if (const auto wishes = wishes_.extract(id)) wish_count_ -= wishes.mapped().size();
  playing_.erase(id);
  animated_.erase(id);
  channels_.erase(channels_.lower_bound({id, command::Channel_MIN}),
                  channels_.upper_bound({id, command::Channel_MAX}));
  put_back_lights(id, desk);
}

void Controls::reset(Desk& desk) { put_back_lights({}, desk); }

}  // namespace earthrise::link::cigi

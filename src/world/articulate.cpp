#include "world/articulate.h"

#include <fnmatch.h>

#include <algorithm>
#include <set>

#include "command/schema.pb.h"
#include "core/error.h"
#include "core/text.h"
#include "model/parts/names.h"
#include "model/posture.h"

namespace earthrise::world {
namespace {

using model::Channel;
using model::Control;
using model::Freedom;

std::string_view word_for(std::optional<Control::Kind> kind) {
  if (kind == Control::Kind::state) return "switch";
  return kind == Control::Kind::clip ? "clip" : "part";
}

/// "#2" is the second name among those of a kind. Any other is itself.
std::string unnumbered(const std::vector<Control>& controls, std::optional<Control::Kind> kind,
                       const std::string& name) {
  const std::optional<double> wanted = name.starts_with('#') ? parse_number(name.substr(1)) : std::nullopt;
  if (!wanted) return name;
  std::set<std::string_view> met;
  for (const Control& control : controls) {
    if ((!kind || control.kind == kind) && met.insert(control.name).second &&
        static_cast<double>(met.size()) == *wanted)
      return control.name;
  }
  return name;
}

std::vector<int> controls_named(const Entity& entity, std::optional<Control::Kind> kind,
                                const std::string& name) {
  const std::vector<Control>& controls = entity.model->controls;
  if (name.empty()) throw InputError("<{}> has no \"name\". Add name=\"...\".", word_for(kind));
  if (std::vector<int> found = find_controls(*entity.model, kind, name); !found.empty()) return found;
  std::vector<std::string> names;
  for (const Control& control : controls) {
    if (!kind || control.kind == kind) names.push_back(control.name);
  }
  throw InputError("the model of \"{}\" has no {} {}. {}`earthrise info` lists what a model has.",
                   entity.name, word_for(kind), quote(name),
                   names.empty() ? "" : fmt::format("Did you mean {}? ", quote(nearest_name(name, names))));
}

/// `Freedom::value` stands for the main one.
std::vector<int> freedom_of(const Entity& entity, std::vector<int> part, Freedom freedom) {
  const std::vector<Control>& controls = entity.model->controls;
  const std::string& name = controls[part.front()].name;
  std::erase_if(part, [&](int i) {
    return freedom == Freedom::value ? !controls[i].is_main : controls[i].freedom != freedom;
  });
  if (part.empty()) {
    throw InputError("{} of \"{}\" cannot move in that way. Give it a value instead.", quote(name),
                     entity.name);
  }
  return part;
}

void require_finite(std::initializer_list<double> numbers) {
  if (!std::ranges::all_of(numbers, [](double number) { return std::abs(number) < 1e12; }))
    throw InputError("a part's value or rate is too large. Keep it below 1e12.");
}

template <class Given>
std::optional<double> if_given(bool is_given, Given value) {
  return is_given ? std::optional<double>(value) : std::nullopt;
}

/// Changes an entity's drives, starting each from where its control is now.
class Driver {
 public:
  Driver(const Entity& entity, RunTime now) : entity_(entity), now_(now) {
    values_at(entity, now, values_);
    if (entity.articulation.drives) drives_ = *entity.articulation.drives;
  }

  void apply(const command::Part& part) {
    const std::vector<int> controls = controls_named(entity_, Control::Kind::part, part.name());
    for (const auto& [freedom, value] : {std::pair(Freedom::x, if_given(part.has_x(), part.x())),
                                         {Freedom::y, if_given(part.has_y(), part.y())},
                                         {Freedom::z, if_given(part.has_z(), part.z())},
                                         {Freedom::yaw, if_given(part.has_yaw(), part.yaw())},
                                         {Freedom::pitch, if_given(part.has_pitch(), part.pitch())},
                                         {Freedom::roll, if_given(part.has_roll(), part.roll())}}) {
      if (!value) continue;
      for (const int control : freedom_of(entity_, controls, freedom)) drive(control, value, {});
    }
    if (!part.has_value() && !part.has_rate()) return;
    for (const int control : freedom_of(entity_, controls, static_cast<Freedom>(part.freedom())))
      drive(control, if_given(part.has_value(), part.value()), if_given(part.has_rate(), part.rate()));
  }

  void apply(const command::Switch& change) {
    const std::vector<int> controls = controls_named(entity_, Control::Kind::state, change.name());
    double last = 0;
    for (const int control : controls) last = std::max(last, entity_.model->controls[control].most);
    if (change.state() < 0 || change.state() > last) {
      throw InputError("the switch {} of \"{}\" has no state {}. Choose from 0 to {}.", quote(change.name()),
                       entity_.name, change.state(), last);
    }
    for (const int control : controls) drive(control, if_given(change.has_state(), change.state()), {});
  }

  /// Naming a clip with no time or rate plays it.
  void apply(const command::Clip& clip) {
    std::optional<double> rate = if_given(clip.has_rate(), clip.rate());
    if (!clip.has_time() && !rate) rate = 1;
    for (const int control : controls_named(entity_, Control::Kind::clip, clip.name())) {
      Drive& driven = drive(control, if_given(clip.has_time(), clip.time()), rate);
      if (clip.has_loop()) driven.loops = clip.loop();
    }
  }

  [[nodiscard]] std::shared_ptr<const std::vector<Drive>> finish() && {
    return drives_.empty() ? nullptr : std::make_shared<const std::vector<Drive>>(std::move(drives_));
  }

 private:
  Drive& drive(int control, std::optional<double> value, std::optional<double> rate) {
    require_finite({value.value_or(0), rate.value_or(0)});
    const auto known = std::ranges::find(drives_, control, &Drive::control);
    Drive& driven = known != drives_.end() ? *known : drives_.emplace_back(Drive{control});
    double& present = values_[control];
    present = value.value_or(std::isnan(present) ? entity_.model->controls[control].least : present);
    driven.running = {present, rate.value_or(driven.running.rate), now_};
    return driven;
  }

  const Entity& entity_;
  RunTime now_;
  std::vector<double> values_;
  std::vector<Drive> drives_;
};

model::Link link_of(const command::Rig& words, int index, const Control& control) {
  require_finite({words.from(), words.to(), words.negative(), words.rate()});
  const auto channel = static_cast<Channel>(words.channel());
  if (words.has_rate() && (channel != Channel::rotors || words.has_to()))
    throw InputError("only the rotors' <rig> takes a rate, and then no \"to\". Remove one of them.");
  const bool is_part = control.kind == Control::Kind::part;
  if (is_part && !words.has_to() && !words.has_rate())
    throw InputError("<rig> does not say how far {} moves. Give it to=\"...\".", quote(control.name));
  const double to = words.has_to() ? words.to() : control.most;
  return {.channel = channel,
          .control = index,
          .at_zero = words.has_from() || is_part ? words.from() : control.least,
          .at_one = words.has_rate() ? words.rate() : to,
          .at_minus_one = if_given(words.has_negative(), words.negative()),
          .spins = words.has_rate()};
}

void set_rig(Entity& entity, const command::Entity& change) {
  std::vector<model::Link> given;
  for (const command::Rig& words : change.rig()) {
    if (!words.has_channel())
      throw InputError("<rig> has no \"channel\". Add one, such as channel=\"gear\".");
    if (words.part().empty()) continue;
    const auto freedom = static_cast<Freedom>(words.freedom());
    for (const int index : freedom_of(entity, controls_named(entity, {}, words.part()), freedom))
      given.push_back(link_of(words, index, entity.model->controls[index]));
  }
  std::vector<model::Link> rig = rig_of(entity);
  std::erase_if(rig, [&](const model::Link& link) {
    return std::ranges::count(change.rig(), static_cast<command::Channel>(link.channel),
                              &command::Rig::channel) > 0 ||
           std::ranges::count(given, link.control, &model::Link::control) > 0;
  });
  rig.insert(rig.end(), given.begin(), given.end());
  entity.articulation.rig = std::make_shared<const std::vector<model::Link>>(std::move(rig));
}

void hide_part(Entity& entity, const command::Part& part) {
  auto& hidden = entity.articulation.hidden;
  std::vector<int> controls = hidden ? *hidden : std::vector<int>();
  for (const int control : controls_named(entity, Control::Kind::part, part.name())) {
    std::erase(controls, control);
    if (part.hidden()) controls.push_back(control);
  }
  hidden = controls.empty() ? nullptr : std::make_shared<const std::vector<int>>(std::move(controls));
}

void release_controls(Entity& entity, Channel channel) {
  const auto is_linked = [&](const Drive& drive) {
    return std::ranges::any_of(rig_of(entity), [&](const model::Link& link) {
      return link.channel == channel && link.control == drive.control;
    });
  };
  auto& drives = entity.articulation.drives;
  if (!drives || std::ranges::none_of(*drives, is_linked)) return;
  std::vector<Drive> kept = *drives;
  std::erase_if(kept, is_linked);
  drives = std::make_shared<const std::vector<Drive>>(std::move(kept));
}

/// For each control, the values furthest either way that the file, the rig and commands may give it. One that
/// runs on counts with its range.
std::vector<glm::dvec2> extremes_of(const Entity& entity) {
  const std::vector<Control>& controls = entity.model->controls;
  std::vector<glm::dvec2> extremes(controls.size(), glm::dvec2(0));
  const auto take_in = [&](int index, std::initializer_list<double> values) {
    for (const double value : values) {
      const double within = model::within_ends(controls[index], value);
      extremes[index] = {std::fmin(extremes[index].x, within), std::fmax(extremes[index].y, within)};
    }
  };
  for (int i = 0; i < std::ssize(controls); ++i) take_in(i, {controls[i].rest});
  for (const model::Link& link : rig_of(entity)) {
    if (!link.spins)
      take_in(link.control, {link.at_zero, link.at_one, link.at_minus_one.value_or(link.at_zero)});
  }
  if (!entity.articulation.drives) return extremes;
  for (const auto& [index, running, loops] : *entity.articulation.drives) {
    take_in(index, {running.value});
    if (running.rate != 0) take_in(index, {controls[index].least, controls[index].most});
  }
  return extremes;
}

/// Metres of the slides that `reach_of` leaves out, all added together.
double slack_of(const Entity& entity) {
  const model::Model& model = *entity.model;
  const std::vector<glm::dvec2> extremes = extremes_of(entity);
  double slack = 0;
  for (int n = 0; n < std::ssize(model.nodes); ++n) {
    double travel = 0;
    for (const model::Motion& motion : model.nodes[n].motions) {
      if (motion.kind != model::Motion::Kind::slide) continue;
      const model::Curve& curve = motion.curve;
      const glm::dvec2 ends = extremes[motion.control];
      if (curve.keys.empty()) {
        travel += std::max(-ends.x, ends.y) * glm::length(motion.axis);
      } else if (curve.shape == model::Curve::Shape::extrapolated) {
        for (const double end : {ends.x, ends.y})
          travel += glm::distance(key_at(curve, end),
                                  key_at(curve, std::clamp(end, curve.at.front(), curve.at.back())));
      }
    }
    if (travel == 0) continue;
    const glm::dmat3 axes(model::model_from_node(model, n, model::rest_values(model)));
    slack += travel * std::max({glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])});
  }
  return slack;
}

}  // namespace

std::vector<int> find_controls(const model::Model& model, std::optional<Control::Kind> kind,
                               const std::string& given) {
  const std::vector<Control>& controls = model.controls;
  const std::string name = unnumbered(controls, kind, given);
  const std::string pattern = model::part_name(name);
  std::vector<int> found;
  for (const bool exactly : {true, false}) {
    for (int i = 0; i < std::ssize(controls); ++i) {
      if (kind && controls[i].kind != kind) continue;
      if (exactly ? controls[i].name == name
                  : fnmatch(pattern.c_str(), controls[i].name.c_str(), FNM_CASEFOLD | FNM_NOESCAPE) == 0)
        found.push_back(i);
    }
    if (!found.empty()) break;
  }
  return found;
}

const Drive* drive_of(const Entity& entity, int control) {
  const auto& drives = entity.articulation.drives;
  if (!drives) return nullptr;
  const auto found = std::ranges::find(*drives, control, &Drive::control);
  return found != drives->end() ? &*found : nullptr;
}

bool is_hidden(const Entity& entity, int control) {
  return entity.articulation.hidden && std::ranges::count(*entity.articulation.hidden, control) > 0;
}

void set_channel(Entity& entity, Channel channel, double value, RunTime now) {
  if (!std::isfinite(value)) return;
  Articulation& articulation = entity.articulation;
  if (const auto index = static_cast<size_t>(channel); index < moving_channels) {
    const bool is_signed = channel == Channel::ailerons || channel == Channel::elevator ||
                           channel == Channel::rudder || channel == Channel::rotors;
    const double most = channel == Channel::rotors ? 2 : 1;
    value = std::clamp(value, is_signed ? -most : 0, most);
    articulation.channels.at(index) = static_cast<float>(value);
  }
  if (channel == Channel::rotors)
    articulation.rotor_seconds = {articulation.rotor_seconds.at(now), value, now};
  if (channel == Channel::navigation_lights) entity.circuits.navigation = value >= 0.5;
  if (channel == Channel::beacon_lights) entity.circuits.beacon = value >= 0.5;
  if (channel == Channel::strobe_lights) entity.circuits.strobe = value >= 0.5;
  if (channel == Channel::landing_lights) entity.circuits.landing = value >= 0.5;
  release_controls(entity, channel);
}

void set_channels(Entity& entity, const command::Entity& change, RunTime now) {
  const std::array settings{if_given(change.has_gear(), change.gear()),
                            if_given(change.has_flaps(), change.flaps()),
                            if_given(change.has_ailerons(), change.ailerons()),
                            if_given(change.has_elevator(), change.elevator()),
                            if_given(change.has_rudder(), change.rudder()),
                            if_given(change.has_spoilers(), change.spoilers()),
                            if_given(change.has_rotors(), change.rotors()),
                            if_given(change.has_navigation_lights(), change.navigation_lights()),
                            if_given(change.has_beacon_lights(), change.beacon_lights()),
                            if_given(change.has_strobe_lights(), change.strobe_lights()),
                            if_given(change.has_landing_lights(), change.landing_lights())};
  for (size_t i = 0; i < settings.size(); ++i) {
    if (const std::optional<double> setting = settings.at(i))
      set_channel(entity, static_cast<Channel>(i), *setting, now);
  }
}

bool names_controls(const command::Entity& change) {
  return change.rig_size() + change.part_size() + change.switch__size() + change.clip_size() > 0;
}

void set_controls(Entity& entity, const command::Entity& change, RunTime now) {
  if (change.rig_size() > 0) set_rig(entity, change);
  Driver driver(entity, now);
  for (const command::Part& part : change.part()) {
    driver.apply(part);
    if (part.has_hidden()) hide_part(entity, part);
  }
  for (const command::Switch& state : change.switch_()) driver.apply(state);
  for (const command::Clip& clip : change.clip()) driver.apply(clip);
  entity.articulation.drives = std::move(driver).finish();
}

double bounding_radius(const Entity& entity, double at_rest, double reach) {
  const Articulation& moved = entity.articulation;
  const auto is_set = [](const std::optional<float>& channel) { return channel.has_value(); };
  const auto runs = [](const Control& control) { return control.rate != 0; };
  const bool may_move = moved.rig || moved.drives || std::ranges::any_of(moved.channels, is_set) ||
                        std::ranges::any_of(entity.model->controls, runs);
  return may_move ? reach + slack_of(entity) : at_rest;
}

std::vector<std::string> idle_channels(const Entity& entity) {
  std::vector<std::string> names;
  for (size_t i = 0; i < moving_channels; ++i) {
    if (!entity.articulation.channels.at(i) ||
        std::ranges::count(rig_of(entity), static_cast<Channel>(i), &model::Link::channel) > 0)
      continue;
    const std::string& name = command::Channel_Name(static_cast<command::Channel>(i));
    names.push_back(to_lower(name.substr(name.find('_') + 1)));
  }
  return names;
}

}  // namespace earthrise::world

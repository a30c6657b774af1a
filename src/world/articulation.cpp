#include "world/articulation.h"

#include <algorithm>

#include "world/articulate.h"

namespace earthrise::world {
namespace {

double following(const model::Link& link, double setting) {
  if (setting < 0 && link.at_minus_one) return std::lerp(link.at_zero, *link.at_minus_one, -setting);
  return std::lerp(link.at_zero, link.at_one, setting);
}

}  // namespace

std::optional<double> setting_of(const Entity& entity, model::Channel channel) {
  const auto index = static_cast<size_t>(channel);
  if (index < moving_channels) return entity.articulation.channels.at(index);
  return entity.circuits.feed(static_cast<model::Circuit>(index - moving_channels + 1)) ? 1 : 0;
}

const std::vector<model::Link>& rig_of(const Entity& entity) {
  return entity.articulation.rig ? *entity.articulation.rig : entity.model->rig;
}

bool values_at(const Entity& entity, RunTime time, std::vector<double>& values) {
  const std::vector<model::Control>& controls = entity.model->controls;
  bool has_moved = false;
  const auto set = [&](size_t index, double value) {
    const model::Control& control = controls[index];
    if (control.kind == model::Control::Kind::state) value = std::round(value);
    values[index] = model::within_ends(control, value);
    has_moved = has_moved || values[index] != control.rest;
  };

  values.resize(controls.size());
  for (size_t i = 0; i < controls.size(); ++i) {
    values[i] = controls[i].rest;
    if (controls[i].rate != 0) set(i, controls[i].rest + controls[i].rate * to_seconds(time));
  }
  for (const model::Link& link : rig_of(entity)) {
    if (const std::optional<double> setting = setting_of(entity, link.channel)) {
      set(link.control, link.spins ? link.at_zero + link.at_one * entity.articulation.rotor_seconds.at(time)
                                   : following(link, *setting));
    }
  }
  if (!entity.articulation.drives) return has_moved;
  for (const auto& [index, running, loops] : *entity.articulation.drives) {
    const double value = running.at(time);
    set(index, loops ? value : std::min(std::max(value, controls[index].least), controls[index].most));
  }
  return has_moved;
}

void take_posture(const Entity& entity, model::Values values, const model::Sight& sight,
                  model::Posture& posture) {
  model::take_posture(*entity.model, values, sight, posture);
  if (!entity.articulation.hidden) return;
  const auto is_hidden = [&](const model::Motion& motion) {
    return std::ranges::count(*entity.articulation.hidden, motion.control) > 0;
  };
  for (size_t n = 0; n < posture.shown.size(); ++n) {
    const model::Node& node = entity.model->nodes[n];
    if ((node.parent >= 0 && posture.shown[node.parent] == 0) || std::ranges::any_of(node.motions, is_hidden))
      posture.shown[n] = 0;
  }
}

}  // namespace earthrise::world

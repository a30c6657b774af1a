#include "link/cigi/restore.h"

#include <algorithm>

#include "link/cigi/tuples.h"
#include "world/articulate.h"

namespace earthrise::link::cigi {
namespace {

void put_back_pose(const world::Entity& was, const world::Snapshot& world, command::Entity& change) {
  if (was.mount && !world.entities[was.mount->parent].is_removed) {
    const world::Entity& parent = world.entities[was.mount->parent];
    const bool is_on_part = was.mount->node >= 0 && was.mount->node < std::ssize(parent.model->nodes);
    change.set_parent(parent.name);
    change.set_parent_part(is_on_part ? parent.model->nodes[was.mount->node].name : "");
    const world::Mount pivot = world::mount_on(parent, {change.parent_part()}).value_or(world::Mount());
    fill(*change.mutable_offset(), was.mount->pose.position - pivot.pose.position);
    fill(*change.mutable_rot(), attitude_of(was.mount->pose.parent_from_body));
    return;
  }
  change.set_parent("");
  if (!was.placed) return;
  change.set_clamp(static_cast<command::Clamp>(was.clamp));
  fill(*change.mutable_cartesian(), was.pose.position);
  command::Quaternion& turn = *change.mutable_quaternion();
  turn.set_w(was.pose.parent_from_body.w);
  turn.set_x(was.pose.parent_from_body.x);
  turn.set_y(was.pose.parent_from_body.y);
  turn.set_z(was.pose.parent_from_body.z);
}

void put_back_rates(const world::Entity& was, command::Rates& change) {
  change.set_reset(true);
  if (!was.course) return;
  const world::Rates& rates = was.course->rates;
  change.set_axes(static_cast<command::Axes>(rates.axes));
  fill(*change.mutable_velocity(), rates.velocity);
  fill(*change.mutable_acceleration(), rates.acceleration);
  fill(*change.mutable_turn(), rates.turn);
  fill(*change.mutable_turn_acceleration(), rates.turn_acceleration);
  change.set_retardation(rates.retardation);
  change.set_top_speed(rates.top_speed);
  change.set_holds_attitude(rates.holds_attitude);
  change.set_blend(rates.blend);
}

void put_back_controls(const world::Entity& was, const world::Entity& is, RunTime now,
                       command::Entity& change) {
  std::vector<double> values;
  world::values_at(was, now, values);
  for (int i = 0; i < std::ssize(values); ++i) {
    const model::Control& control = was.model->controls[i];
    if (world::is_hidden(was, i) != world::is_hidden(is, i)) {
      command::Part& part = *change.add_part();
      part.set_name(control.name);
      part.set_hidden(world::is_hidden(was, i));
    }
    if (world::drive_of(is, i) == nullptr) continue;
    const world::Drive* drive = world::drive_of(was, i);
    const double value = std::isnan(values[i]) ? control.least : values[i];
    const double rate = drive != nullptr ? drive->running.rate : control.rate;
    if (control.kind == model::Control::Kind::state) {
      command::Switch& state = *change.add_switch_();
      state.set_name(control.name);
      state.set_state(static_cast<int>(value));
    } else if (control.kind == model::Control::Kind::clip) {
      command::Clip& clip = *change.add_clip();
      clip.set_name(control.name);
      clip.set_time(value);
      clip.set_rate(rate);
      clip.set_loop(drive == nullptr || drive->loops);
    } else {
      command::Part& part = *change.add_part();
      part.set_name(control.name);
      part.set_freedom(static_cast<command::Freedom>(control.freedom));
      part.set_value(value);
      part.set_rate(rate);
    }
  }
}

/// No command unsets a channel, but this leaves its parts about as the model has them.
double setting_at_rest(const world::Entity& entity, model::Channel channel) {
  for (const model::Link& link : world::rig_of(entity)) {
    if (link.channel != channel || link.spins) continue;
    const double setting =
        (entity.model->controls[link.control].rest - link.at_zero) / (link.at_one - link.at_zero);
    if (std::isfinite(setting)) return setting;
  }
  return 0;
}

void put_back_channels(const world::Entity& was, const world::Entity& is, command::ChannelBatch& batch) {
  for (int number = 0; number <= command::Channel_MAX; ++number) {
    const auto channel = static_cast<model::Channel>(number);
    const std::optional<double> setting = world::setting_of(was, channel);
    if (setting == world::setting_of(is, channel)) continue;
    batch.add_index(was.index);
    batch.add_channel(static_cast<command::Channel>(number));
    batch.add_value(static_cast<float>(setting.value_or(setting_at_rest(was, channel))));
  }
}

}  // namespace

void restore(const world::Entity& was, Desk& desk) {
  const world::Entity is = desk.world().state().entities[was.id];
  command::Command command;
  command::Entity& change = *command.mutable_entity();
  change.set_name(was.name);
  put_back_pose(was, desk.world().state(), change);
  put_back_rates(was, *change.mutable_rates());
  desk.apply(command);

  if (was.model == is.model && (was.articulation.drives != is.articulation.drives ||
                                was.articulation.hidden != is.articulation.hidden)) {
    change.Clear();
    change.set_name(was.name);
    put_back_controls(was, is, desk.now(), change);
    desk.apply(command);
  }
  put_back_channels(was, is, *command.mutable_channels());
  if (command.channels().index_size() > 0) desk.apply(command);
}

}  // namespace earthrise::link::cigi

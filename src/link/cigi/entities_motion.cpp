// The poses and rates of a host's entities.
#include <fmt/core.h>

#include <algorithm>

#include "link/cigi/entities.h"
#include "link/cigi/tuples.h"

namespace earthrise::link::cigi {
namespace {

command::Axes axes_of(bool is_body) { return is_body ? command::AXES_BODY : command::AXES_LOCAL; }

bool is_in_force(const command::Rates& change, const world::Entity& entity) {
  const world::Rates rates = entity.course ? entity.course->rates : world::Rates();
  const auto keeps = [](bool is_given, const command::Vector& given, const glm::dvec3& kept) {
    return !is_given || to_vector(given) == kept;
  };
  const bool has_drifted = rates.acceleration != glm::dvec3(0) || rates.turn_acceleration != glm::dvec3(0) ||
                           rates.retardation > 0;
  return (!rates.moves() || !change.has_axes() || rates.axes == static_cast<world::Axes>(change.axes())) &&
         !(change.has_velocity() && has_drifted) &&
         keeps(change.has_velocity(), change.velocity(), rates.velocity) &&
         keeps(change.has_turn(), change.turn(), rates.turn) &&
         keeps(change.has_acceleration(), change.acceleration(), rates.acceleration) &&
         keeps(change.has_turn_acceleration(), change.turn_acceleration(), rates.turn_acceleration) &&
         (!change.has_retardation() ||
          (change.retardation() == rates.retardation && change.top_speed() == rates.top_speed));
}

void set_rates(const world::Entity* entity, const command::Rates& rates, Desk& desk) {
  if (entity == nullptr || is_in_force(rates, *entity)) return;
  command::Command command;
  command.mutable_entity()->set_name(entity->name);
  *command.mutable_entity()->mutable_rates() = rates;
  desk.apply(command);
}

}  // namespace

void Entities::begin(const Beat& beat, int version) {
  version_ = version;
  beat_.is_stale = beat.is_stale;
  if (beat.is_stale) return;
  if (beat.time != beat_.time) ++step_;
  beat_ = beat;
}

void Entities::take(const EntityPosition& position, Desk& desk) {
  if (position.attach_state) return attach(position, desk);
  const int id = position.entity_id;
  const world::Entity* entity = require(id, desk);
  if (entity == nullptr || (beat_.is_stale && entity->placed)) return;
  const Attitude attitude = to_attitude(position.angles);
  const command::HostPose pose{entity->index, beat_.time,       position.at.x,  position.at.y,
                               position.at.z, attitude.heading, attitude.pitch, attitude.roll};
  if (!command::is_valid(pose) || !command::Clamp_IsValid(position.clamp))
    return desk.fault(Fault::invalid_pose,
                      fmt::format("puts entity {} in an impossible place. Check the host's values.", id));
  poses_[id] = pose;
  if (!entity->mount && entity->clamp == static_cast<world::Clamp>(position.clamp)) return;

  // At once, since its parent may be destroyed later in the message.
  command::Command command;
  command::Entity& change = *command.mutable_entity();
  change.set_name(entity->name);
  change.set_clamp(static_cast<command::Clamp>(position.clamp));
  change.set_datum(static_cast<command::EntityDatum>(datum_));
  change.mutable_pos()->set_lat(pose.lat);
  change.mutable_pos()->set_lon(pose.lon);
  change.mutable_pos()->set_height(pose.height);
  fill(*change.mutable_rot(), attitude);
  if (desk.apply(command)) set_parent(id, {});
}

void Entities::take(const ConformalClampedEntity& clamped, Desk& desk) {
  const world::Entity* entity = require(clamped.entity_id, desk);
  if (entity == nullptr || entity->mount) return;
  take(EntityPosition{.clamp = command::CLAMP_CONFORMAL,
                      .entity_id = clamped.entity_id,
                      .angles = {0, 0, clamped.yaw},
                      .at = {clamped.lat, clamped.lon, 0}},
       desk);
}

void Entities::attach(const EntityPosition& position, Desk& desk) {
  if (require(position.parent_id, desk) == nullptr) return;
  const world::Entity* entity = require(position.entity_id, desk);
  const world::Entity* parent = find(position.parent_id, desk);
  if (entity == nullptr || parent == nullptr) return;
  const Attitude attitude = to_attitude(position.angles);
  if (entity->mount && entity->mount->parent == parent->id && !entity->course &&
      entity->mount->pose.position == position.at &&
      entity->mount->pose.parent_from_body == ned_from_body(attitude))
    return;
  command::Command command;
  command::Entity& change = *command.mutable_entity();
  change.set_name(entity->name);
  change.set_parent(parent->name);
  if (entity->mount && entity->mount->node >= 0) change.set_parent_part("");
  fill(*change.mutable_offset(), position.at);
  fill(*change.mutable_rot(), attitude);
  if (!desk.apply(command)) return;
  poses_.erase(position.entity_id);
  set_parent(position.entity_id, position.parent_id);
}

void Entities::take(const RateControl& rate, Desk& desk) {
  if (rate.apply_to_part || require(rate.entity_id, desk) == nullptr) return;
  command::Rates& rates = rates_.emplace(rate.entity_id, command::Rates())->second;
  rates.set_axes(axes_of(rate.coordinate_system));
  fill(*rates.mutable_velocity(), rate.linear);
  fill(*rates.mutable_turn(), rate.angular);
  // The world keeps all of an entity's rates in one set of axes, and gravity must not turn with the body.
  if (const std::optional<command::Axes> pulled_in = known_.at(rate.entity_id).pulled_in)
    rates_.emplace(rate.entity_id, command::Rates())->second.set_axes(*pulled_in);
}

void Entities::take(const Trajectory& trajectory, Desk& desk) {
  command::Rates rates;
  rates.set_axes(command::AXES_LOCAL);
  fill(*rates.mutable_acceleration(), trajectory.linear);
  rates.set_retardation(std::max(trajectory.retardation, 0.0));
  rates.set_top_speed(std::max(trajectory.terminal_velocity, 0.0));
  accelerate(trajectory.entity_id, std::move(rates), desk);
}

void Entities::take(const AccelerationControl& acceleration, Desk& desk) {
  if (acceleration.apply_to_part)
    return desk.warn_once("part acceleration",
                          "accelerates a part, which is skipped. Send its rate instead.");
  command::Rates rates;
  rates.set_axes(axes_of(acceleration.coordinate_system));
  fill(*rates.mutable_acceleration(), acceleration.linear);
  fill(*rates.mutable_turn_acceleration(), acceleration.angular);
  accelerate(acceleration.entity_id, std::move(rates), desk);
}

void Entities::accelerate(int id, command::Rates rates, Desk& desk) {
  if (require(id, desk) == nullptr) return;
  const bool pulls = to_vector(rates.acceleration()) != glm::dvec3(0);
  known_.at(id).pulled_in = pulls ? std::optional(rates.axes()) : std::nullopt;
  if (!pulls) rates.clear_axes();
  rates_.emplace(id, std::move(rates));
}

void Entities::finish(Desk& desk) {
  if (!poses_.empty()) {
    command::Command command;
    command::PoseBatch& batch = *command.mutable_poses();
    batch.set_datum(datum_);
    for (const auto& [id, pose] : poses_) {
      command::append(batch, pose);
      link::append(batch, timing_of(known_.at(id)));
    }
    desk.apply(command);
  }
  for (const auto& [id, rates] : rates_) set_rates(find(id, desk), rates, desk);
  poses_.clear();
  rates_.clear();
}

/// A host may move an entity in only every few of its messages.
Timing Entities::timing_of(Known& entity) const {
  constexpr double longest_interval = 1;
  const int64_t gap = std::max<int64_t>(step_ - std::exchange(entity.last_step, step_), 1);
  const double interval =
      beat_.timing.interval * static_cast<double>(std::min(gap, std::exchange(entity.last_gap, gap)));
  return {beat_.timing.age, interval <= longest_interval ? interval : beat_.timing.interval};
}

}  // namespace earthrise::link::cigi

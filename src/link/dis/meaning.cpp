#include "link/dis/meaning.h"

#include <algorithm>
#include <optional>

#include "command/poses.h"
#include "geo/pose.h"

namespace earthrise::link::dis {
namespace {

enum AppearanceBit {
  landing_lights = 12,
  navigation_lights = 13,
  beacons = 14,
  frozen = 21,
  power_plant = 22,
  deactivated = 23,
  gear_down = 25
};

enum Metric : uint32_t { position = 1, along_x = 5, azimuth = 11, rotation = 15 };

bool shows(const EntityState& state, AppearanceBit bit) { return (state.appearance >> bit & 1) != 0; }

bool is_aircraft(const EntityState& state) { return state.type[0] == 1 && state.type[1] == 2; }

bool is_rate(const Articulated& part) { return part.metric % 2 == 0; }

void set_vector(command::Vector& out, const glm::dvec3& value) {
  out.set_x(value.x);
  out.set_y(value.y);
  out.set_z(value.z);
}

void set_channel(command::Entity& change, command::Channel channel, double value) {
  using Entity = command::Entity;
  constexpr std::array movers{&Entity::set_gear,     &Entity::set_flaps,  &Entity::set_ailerons,
                              &Entity::set_elevator, &Entity::set_rudder, &Entity::set_spoilers,
                              &Entity::set_rotors};
  constexpr std::array switches{&Entity::set_navigation_lights, &Entity::set_beacon_lights,
                                &Entity::set_strobe_lights, &Entity::set_landing_lights};
  if (const auto i = static_cast<size_t>(channel); i < movers.size()) {
    (change.*movers.at(i))(value);
  } else {
    (change.*switches.at(i - movers.size()))(value >= 0.5);
  }
}

const command::Binding* binding_of(const Articulated& part, const command::EntityType& type) {
  const auto found =
      std::find_if(type.bind().rbegin(), type.bind().rend(), [&](const command::Binding& binding) {
        return binding.has_part() && std::cmp_equal(binding.part(), part.part);
      });
  return found != type.bind().rend() ? &*found : nullptr;
}

/// The channel of a standard class, and its value at a position of 1 or an angle of the full travel. Angles
/// are right-handed about the body's axes.
std::optional<std::pair<command::Channel, double>> standard_channel(uint32_t part) {
  switch (part) {
    case 1024:
      return {{command::CHANNEL_RUDDER, -1}};
    case 1056:
    case 1088:
      return {{command::CHANNEL_FLAPS, 1}};
    case 1120:
      return {{command::CHANNEL_AILERONS, 1}};
    case 1152:
      return {{command::CHANNEL_AILERONS, -1}};
    case 1184:
      return {{command::CHANNEL_ROTORS, 1}};
    case 3072:
      return {{command::CHANNEL_GEAR, 1}};
    case 3136:
      return {{command::CHANNEL_SPOILERS, 1}};
    default:
      return {};
  }
}

void say_channel(const Articulated& part, command::Channel channel, double sign, command::Entity& change) {
  const double full_travel = glm::radians(channel == command::CHANNEL_FLAPS ? 35.0 : 25.0);
  const bool is_angle = part.metric >= azimuth && part.metric <= rotation + 1;
  if (channel == command::CHANNEL_ROTORS) {
    if (is_angle && is_rate(part)) change.set_rotors(part.value != 0 ? 1 : 0);
  } else if (part.metric == position || (is_angle && !is_rate(part))) {
    set_channel(change, channel, sign * part.value / (is_angle ? full_travel : 1));
  }
}

command::Freedom freedom_of(const Articulated& part) {
  return part.metric < along_x
             ? command::FREEDOM_MAIN
             : static_cast<command::Freedom>(command::FREEDOM_X + (part.metric - along_x) / 2);
}

}  // namespace

bool is_deactivated(const EntityState& state) { return shows(state, deactivated); }

bool is_possible(const EntityState& state) {
  const double height = glm::length(state.location) - earth.polar_radius;
  const int form = (state.algorithm - 2) % 4;
  const bool is_reckoned = state.algorithm >= 2 && state.algorithm <= 9;
  const double used =
      glm::length(state.orientation) + (is_reckoned ? glm::length(state.velocity) : 0) +
      (is_reckoned && form >= 2 ? glm::length(state.acceleration) : 0) +
      (is_reckoned && state.algorithm != 2 && state.algorithm != 5 ? glm::length(state.turn) : 0);
  return height >= command::lowest_height && height <= command::highest_height && used < 1e7;
}

EntityState flattened(EntityState state, bool levelled) {
  const LatLon where = to_geodetic(earth, state.location).where;
  state.location = to_planet(earth, {where, 0});
  const glm::dvec3 angles = glm::degrees(state.orientation);
  glm::dquat turn = ned_from_body({angles.x, angles.y, angles.z});
  if (levelled) {
    turn = planet_from_ned(where) * ned_from_body({attitude_of(earth, {state.location, turn}).heading, 0, 0});
    const Attitude level = attitude_of(turn);
    state.orientation = glm::radians(glm::dvec3(level.heading, level.pitch, level.roll));
    state.turn.x = state.turn.y = 0;
  }
  const glm::dvec3 up = state.algorithm >= 6 ? glm::conjugate(turn) * up_at(where) : up_at(where);
  for (glm::dvec3* vector : {&state.velocity, &state.acceleration}) *vector -= up * glm::dot(up, *vector);
  return state;
}

void say_motion(const EntityState& state, command::Entity& change) {
  constexpr double blend_seconds = 0.3;
  set_vector(*change.mutable_cartesian(), state.location);
  const glm::dvec3 angles = glm::degrees(state.orientation);
  const glm::dquat turn = ned_from_body({angles.x, angles.y, angles.z});
  command::Quaternion& quaternion = *change.mutable_quaternion();
  quaternion.set_w(turn.w);
  quaternion.set_x(turn.x);
  quaternion.set_y(turn.y);
  quaternion.set_z(turn.z);

  command::Rates& rates = *change.mutable_rates();
  rates.set_reset(true);
  if (state.algorithm < 2 || state.algorithm > 9 || shows(state, frozen)) return;
  // From 2, and again from 6 in body axes: FP, RP, RV and FV.
  const int form = (state.algorithm - 2) % 4;
  const bool in_body_axes = state.algorithm >= 6;
  const bool rotates = form == 1 || form == 2;
  rates.set_blend(blend_seconds);
  rates.set_axes(in_body_axes ? command::AXES_BODY : command::AXES_PLANET);
  set_vector(*rates.mutable_velocity(), state.velocity);
  if (form >= 2) set_vector(*rates.mutable_acceleration(), state.acceleration);
  if (rotates || in_body_axes) set_vector(*rates.mutable_turn(), glm::degrees(state.turn));
  if (!rotates) rates.set_holds_attitude(true);
}

void say_channels(const EntityState& state, const command::EntityType& type, bool& has_shown_gear,
                  command::Entity& change) {
  if (is_aircraft(state)) {
    has_shown_gear = has_shown_gear || shows(state, gear_down);
    if (has_shown_gear) change.set_gear(shows(state, gear_down) ? 1 : 0);
    change.set_landing_lights(shows(state, landing_lights));
    change.set_navigation_lights(shows(state, navigation_lights));
    change.set_beacon_lights(shows(state, beacons));
    // Many senders leave the power plant off in flight.
    change.set_rotors(shows(state, power_plant) || glm::length(state.velocity) > 1 ? 1 : 0);
  }
  for (const Articulated& part : state.parts) {
    if (const command::Binding* binding = binding_of(part, type)) {
      if (binding->has_to_channel()) say_channel(part, binding->to_channel(), 1, change);
    } else if (const auto standard = standard_channel(part.part)) {
      say_channel(part, standard->first, standard->second, change);
    }
  }
}

void say_parts(const EntityState& state, const command::EntityType& type, command::Entity& change) {
  for (const Articulated& given : state.parts) {
    const command::Binding* binding = binding_of(given, type);
    if (binding == nullptr || given.metric < position || given.metric > rotation + 1 ||
        !(std::abs(given.value) < 1e9))
      continue;
    if (binding->has_to_switch() && given.metric == position) {
      command::Switch& state_of_switch = *change.add_switch_();
      state_of_switch.set_name(binding->to_switch());
      state_of_switch.set_state(static_cast<int>(std::lround(given.value)));
    }
    if (!binding->has_to_part()) continue;
    command::Part& part = *change.add_part();
    part.set_name(binding->to_part());
    part.set_freedom(freedom_of(given));
    const double value = given.metric >= azimuth ? glm::degrees(given.value) : given.value;
    if (is_rate(given)) {
      part.set_rate(shows(state, frozen) ? 0 : value);
    } else {
      part.set_value(value);
    }
  }
}

double timeout_of(const EntityState& state) {
  constexpr double heartbeats = 2.4;
  const bool is_quick =
      state.type[0] == 2 || (state.type[0] == 1 && (state.type[1] == 2 || state.type[1] == 5));
  return heartbeats * (state.version < 7 || (is_quick && state.velocity != glm::dvec3(0)) ? 5 : 60);
}

}  // namespace earthrise::link::dis

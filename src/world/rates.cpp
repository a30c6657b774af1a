#include "world/rates.h"

#include <algorithm>

#include "command/poses.h"
#include "command/schema.pb.h"
#include "core/error.h"

namespace earthrise::world {
namespace {

constexpr int most_reckoning_steps = 64;

glm::dquat frame_from_axes(const Pose& pose, Axes axes, const Body* body) {
  if (axes == Axes::body) return pose.parent_from_body;
  if (axes == Axes::planet || body == nullptr) return {1, 0, 0, 0};
  return planet_from_ned(to_geodetic(*body, pose.position).where);
}

/// Advances the velocity, and returns the way that it covered meanwhile.
glm::dvec3 step_on(Rates& rates, double seconds) {
  const glm::dvec3 before = rates.velocity;
  rates.velocity += rates.acceleration * seconds;
  if (const double speed = glm::length(rates.velocity); speed > 0) {
    const double slowed = speed - rates.retardation * seconds;
    if (slowed < 0) {
      const double braking = glm::length(before) - slowed;
      rates.velocity = glm::dvec3(0);
      return before * (seconds * glm::length(before) / braking / 2);
    }
    rates.velocity *= (rates.top_speed > 0 ? std::min(slowed, rates.top_speed) : slowed) / speed;
  }
  return (before + rates.velocity) * (seconds / 2);
}

bool is_braked(const Rates& rates) { return rates.retardation > 0 || rates.top_speed > 0; }

/// Early steps are shorter, since that is when the speed changes.
double length_of_step(int step, int steps, double seconds) {
  return seconds * (2 * step + 1) / (steps * steps);
}

glm::dvec3 straight_way(Rates& rates, double seconds) {
  const int steps = is_braked(rates) ? most_reckoning_steps : 1;
  glm::dvec3 way(0);
  for (int step = 0; step < steps; ++step) way += step_on(rates, length_of_step(step, steps, seconds));
  return way;
}

/// By the midpoint rule, whose steps of 2 km are right to a millimetre.
Geodetic over_the_planet(const Body& body, Geodetic place, Rates& rates, double seconds) {
  constexpr double longest_step = 2000;
  const double far = (glm::length(rates.velocity) + glm::length(rates.acceleration) * seconds) * seconds;
  const int steps =
      is_braked(rates) ? most_reckoning_steps
                       : static_cast<int>(std::min<double>(1 + 2 * far / longest_step, most_reckoning_steps));
  for (int step = 0; step < steps; ++step) {
    const glm::dvec3 way = step_on(rates, length_of_step(step, steps, seconds));
    const glm::dvec3 level(way.x, way.y, 0);
    const auto within = [](double height) {
      return std::clamp(height, command::lowest_height, command::highest_height);
    };
    const glm::dvec3 from = to_planet(body, {place.where, within(place.height - way.z / 2)});
    const LatLon middle = to_geodetic(body, from + planet_from_ned(place.where) * level / 2.0).where;
    place = {to_geodetic(body, from + planet_from_ned(middle) * level).where, within(place.height - way.z)};
  }
  return place;
}

/// The integral of a velocity that changes evenly in axes that turn evenly, as IEEE 1278.1 has it. It is in
/// those axes as they start. `turn` is in radians a second.
glm::dvec3 swept_way(const glm::dvec3& velocity, const glm::dvec3& acceleration, const glm::dvec3& turn,
                     double seconds) {
  const double spin = glm::length(turn);
  const double angle = spin * seconds;
  if (angle < 1e-5) return (velocity + acceleration * (seconds / 2)) * seconds;
  const glm::dvec3 axis = turn / spin;
  const auto swept = [&](const glm::dvec3& vector, double along, double across, double around) {
    const glm::dvec3 on_axis = axis * glm::dot(axis, vector);
    return on_axis * along + (vector - on_axis) * across + glm::cross(axis, vector) * around;
  };
  const double sine = std::sin(angle);
  const double drop = 2 * std::pow(std::sin(angle / 2), 2);
  return swept(velocity, seconds, sine / spin, drop / spin) +
         swept(acceleration, seconds * seconds / 2, (angle * sine - drop) / (spin * spin),
               (sine - angle * std::cos(angle)) / (spin * spin));
}

glm::dquat turn_by(const glm::dvec3& radians) {
  const double angle = glm::length(radians);
  return angle > 1e-14 ? glm::angleAxis(angle, radians / angle) : glm::dquat(1, 0, 0, 0);
}

glm::dvec3 bent_way(Rates& rates, double seconds) {
  const glm::dvec3 turn = glm::radians(rates.turn);
  const int steps = is_braked(rates) ? most_reckoning_steps : 1;
  glm::dvec3 way(0);
  double gone = 0;
  for (int step = 0; step < steps; ++step) {
    const double length = length_of_step(step, steps, seconds);
    const glm::dvec3 before = rates.velocity;
    const glm::dvec3 mean = step_on(rates, length) / length;
    way += turn_by(turn * gone) * swept_way(before, 2.0 * (mean - before) / length, turn, length);
    gone += length;
  }
  return way;
}

/// Not deep in the planet, nor further out than a command could put it.
glm::dvec3 within_reach(const glm::dvec3& position, const Body* body) {
  const double radius = glm::length(position);
  const double least = body != nullptr ? body->polar_radius + command::lowest_height : 0;
  if (radius < 1) return {position.x, position.y, position.z + least};
  return position * (std::clamp(radius, least, 2 * command::highest_height) / radius);
}

}  // namespace

bool Rates::moves() const {
  const glm::dvec3 none(0);
  return velocity != none || acceleration != none || turn != none || turn_acceleration != none;
}

Reckoned reckon(const Reckoned& start, double seconds, const Body* body) {
  if (seconds == 0 || !start.rates.moves()) return start;
  auto [pose, rates] = start;
  const glm::dvec3 turned =
      rates.holds_attitude ? glm::dvec3(0) : (rates.turn + rates.turn_acceleration * (seconds / 2)) * seconds;
  if (rates.axes == Axes::local) {
    const Attitude was =
        attitude_of(glm::conjugate(frame_from_axes(pose, Axes::local, body)) * pose.parent_from_body);
    const Attitude attitude{was.heading + turned.z, was.pitch + turned.y, was.roll + turned.x};
    pose = body != nullptr
               ? make_pose(*body, over_the_planet(*body, to_geodetic(*body, pose.position), rates, seconds),
                           attitude)
               : Pose{pose.position + straight_way(rates, seconds), ned_from_body(attitude)};
  } else {
    pose.position += rates.axes == Axes::body ? pose.parent_from_body * bent_way(rates, seconds)
                                              : straight_way(rates, seconds);
    pose.parent_from_body *= turn_by(glm::radians(turned));
  }
  pose.position = within_reach(pose.position, body);
  rates.turn += rates.turn_acceleration * seconds;
  return {pose, rates};
}

glm::dvec3 velocity_of(const Reckoned& state, const Body* body) {
  return frame_from_axes(state.pose, state.rates.axes, body) * state.rates.velocity;
}

Rates rates_after(const Reckoned& state, const command::Rates& change, const Body* body) {
  Rates rates = change.reset() ? Rates() : state.rates;
  if (const auto axes = static_cast<Axes>(change.axes()); change.has_axes() && axes != rates.axes) {
    const glm::dquat new_from_old = glm::conjugate(frame_from_axes(state.pose, axes, body)) *
                                    frame_from_axes(state.pose, rates.axes, body);
    rates.velocity = new_from_old * rates.velocity;
    rates.acceleration = new_from_old * rates.acceleration;
    rates.axes = axes;
  }
  const auto checked = [](double number) {
    if (std::abs(number) <= 1e9) return number;
    throw InputError("a rate of {} is impossible. Keep it within 1e9.", number);
  };
  const auto take = [&](glm::dvec3& kept, bool is_given, const command::Vector& given) {
    if (is_given) kept = {checked(given.x()), checked(given.y()), checked(given.z())};
  };
  take(rates.velocity, change.has_velocity(), change.velocity());
  take(rates.acceleration, change.has_acceleration(), change.acceleration());
  take(rates.turn, change.has_turn(), change.turn());
  take(rates.turn_acceleration, change.has_turn_acceleration(), change.turn_acceleration());
  if (change.has_retardation()) rates.retardation = std::max(checked(change.retardation()), 0.0);
  if (change.has_top_speed()) rates.top_speed = checked(change.top_speed());
  if (change.has_holds_attitude()) rates.holds_attitude = change.holds_attitude();
  if (change.has_blend()) rates.blend = checked(change.blend());
  return rates;
}

}  // namespace earthrise::world

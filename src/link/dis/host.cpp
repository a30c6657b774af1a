#include "link/dis/host.h"

#include "core/error.h"
#include "geo/planet.h"
#include "link/dis/codec.h"

namespace earthrise::link::dis {
namespace {

struct Sent {
  double time;
  Pose pose;
};

EntityState state_of(int index, const Sent& now, const Sent& last, double speed) {
  constexpr int with_rates = 3;
  constexpr uint32_t lights_and_power = 1U << 13 | 1U << 14 | 1U << 22;
  if (index >= UINT16_MAX - 1)
    throw InputError("DIS cannot send the index {}. Keep them below {}.", index, UINT16_MAX - 1);
  const double hours = now.time / speed / 3600;
  const Attitude angles = attitude_of(now.pose.parent_from_body);
  EntityState state{
      .timestamp = 2 * static_cast<uint32_t>((hours - std::floor(hours)) * ticks_in_hour),
      .id = {1, 1, static_cast<uint16_t>(index + 1)},
      .type = {1, 2},
      .location = now.pose.position,
      .orientation = glm::radians(glm::dvec3(std::remainder(angles.heading, 360), angles.pitch, angles.roll)),
      .appearance = lights_and_power,
      .marking = fmt::format("TRACK{}", index)};
  const double seconds = (now.time - last.time) / speed;
  if (seconds <= 0) return state;
  glm::dquat turn = glm::conjugate(last.pose.parent_from_body) * now.pose.parent_from_body;
  if (turn.w < 0) turn = -turn;
  state.algorithm = with_rates;
  state.velocity = (now.pose.position - last.pose.position) / seconds;
  state.turn = glm::axis(turn) * (glm::angle(turn) / seconds);
  return state;
}

}  // namespace

Encoder track_encoder(double speed) {
  return [speed, planet = Planet(BodyKind::earth),
          last = std::map<int, Sent>()](std::span<const command::HostPose> poses) mutable {
    std::vector<std::vector<std::byte>> datagrams;
    datagrams.reserve(poses.size());
    for (const command::HostPose& given : poses) {
      const LatLon where{given.lat, given.lon};
      const Sent now{given.time, make_pose(earth, {where, given.height + planet.sea_level(where)},
                                           {given.heading, given.pitch, given.roll})};
      Sent& before = last.try_emplace(given.index, now).first->second;
      datagrams.push_back(encode(state_of(given.index, now, std::exchange(before, now), speed)));
    }
    return datagrams;
  };
}

}  // namespace earthrise::link::dis

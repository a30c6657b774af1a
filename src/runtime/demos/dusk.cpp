#include <numbers>

#include "runtime/demos/parts.h"
#include "runtime/demos/runway.h"

namespace earthrise::runtime {
namespace {

constexpr double final_length = 6500;
constexpr double straight = final_length + 1500;
constexpr double turn_radius = 1400;
constexpr double half_lap = straight + std::numbers::pi * turn_radius;

/// Metres from the start of the final approach.
double flown_by(double time) { return 5000 + 72 * time; }

/// A left-hand circuit with a low pass, at so many metres flown.
glm::dvec3 circuit_corners(double flown) {
  const double lap = glm::mod(flown, 2 * half_lap);
  const double leg = glm::mod(lap, half_lap);
  const double turn = std::max(leg - straight, 0.0) / turn_radius;
  glm::dvec2 from_middle(std::min(leg, straight) - straight / 2 + turn_radius * std::sin(turn),
                         turn_radius * std::cos(turn));
  if (lap >= half_lap) from_middle = -from_middle;

  constexpr double aiming_point = final_length + 300;
  const double slope = std::tan(glm::radians(3.0));
  const double on_slope = ((lap < half_lap ? 0 : 2 * half_lap) + aiming_point - lap) * slope;
  const double climbing = std::min((lap - aiming_point - 300) * 0.13, 560.0);
  const double height = lap < half_lap ? std::max({on_slope, 18.0, climbing}) : std::min(on_slope, climbing);
  return {from_runway(from_middle.x + straight / 2 - final_length, from_middle.y - turn_radius),
          runway_height + height};
}

/// The same by the time, with its corners rounded.
glm::dvec3 circuit(double time) {
  constexpr int reach = 40;
  glm::dvec4 sum(0);
  for (int i = -reach; i <= reach; ++i)
    sum +=
        glm::dvec4(circuit_corners(flown_by(time) + 8 * i), 1) * (1 + std::cos(std::numbers::pi * i / reach));
  return glm::dvec3(sum) / sum.w;
}

command::ChannelBatch circuit_channels(double time) {
  command::ChannelBatch batch;
  add_controls(batch, 0, circuit, time);
  add_configuration(batch, 0, std::remainder(flown_by(time) - final_length, 2 * half_lap));
  return batch;
}

}  // namespace

Demo dusk_demo() {
  Demo demo{.scene = packaged_earth("2026-12-12T22:52:00Z", 1),
            .poses_at = [](double time) { return std::vector{flying(0, threshold, circuit, time)}; },
            .channels_at = circuit_channels};
  set_words(add_aircraft(demo.scene, "own", demo.poses_at(0)[0]),
            {{"landing-lights", "on"}, {"strobe-lights", "on"}, {"rotors", "1"}});
  add_airfield(demo.scene, 3);
  return demo;
}

}  // namespace earthrise::runtime

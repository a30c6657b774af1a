#include "runtime/demos/parts.h"
#include "runtime/demos/runway.h"

namespace earthrise::runtime {
namespace {
namespace arriving {

/// Seconds after which it starts again, and at which it touches down.
constexpr double period = 80;
constexpr double touchdown = 42;
constexpr double speed = 70;

/// Down a 3 degree slope, through a flare, and slowing along the runway.
glm::dvec3 path(double time) {
  constexpr double on_wheels = 3.6;
  constexpr double flare = 260;
  const double rolled = std::max(time - touchdown, 0.0);
  const double along = 400 + speed * (time - touchdown) - 0.8 * rolled * rolled;
  const double to_go = std::max(400 - along, 0.0);
  const double height =
      std::tan(glm::radians(3.0)) * (to_go < flare ? to_go * to_go / (2 * flare) : to_go - flare / 2);
  return {from_runway(along, to_go * 0.004 * std::sin(time / 4)), runway_height + on_wheels + height};
}

std::vector<command::HostPose> poses_at(double time) {
  const double own = glm::mod(time, period);
  command::HostPose pose =
      flying(0, threshold, path, own, 4.5 * (1 - glm::smoothstep(touchdown, touchdown + 5, own)));
  pose.time = time;
  return {pose};
}

}  // namespace arriving
}  // namespace

Demo approach_demo() {
  Demo demo{.scene = packaged_earth("2026-12-12T23:20:00Z", 0),
            .follow = ui::CameraMode::cockpit,
            .poses_at = arriving::poses_at};
  add_airfield(demo.scene, 4);
  command::Weather& weather = *demo.scene.commands.emplace_back().mutable_weather();
  set_words(weather, {{"metar", "25014KT 4000 RA OVC004 09/08 Q1004"}});
  set_words(add_aircraft(demo.scene, "own", demo.poses_at(0)[0]),
            {{"landing-lights", "on"}, {"rotors", "1"}, {"gear", "1"}, {"flaps", "1"}});
  return demo;
}

}  // namespace earthrise::runtime

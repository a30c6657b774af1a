#include "runtime/demos/parts.h"

namespace earthrise::runtime {
namespace {

/// A wide circle to the right, at 16 knots. The waves give it its height, pitch and roll.
std::vector<command::HostPose> patrol_at(double time) {
  constexpr LatLon middle{48.2, -7.5};
  constexpr double radius = 1500;
  const double angle = 3.6 + 8.2 * time / radius;
  const LatLon where = moved(middle, radius * glm::dvec2(std::sin(angle), -std::cos(angle)));
  return {{0, time, where.lat, where.lon, 0, glm::degrees(angle), 0, 0}};
}

}  // namespace

Demo sea_demo() {
  Demo demo{
      .scene = packaged_earth("2026-09-12T15:40:00Z", 0), .poses_at = patrol_at, .chase = {{62, -11}, 4}};
  command::Weather& weather = *demo.scene.commands.emplace_back().mutable_weather();
  set_words(weather, {{"wind-speed", "11"}, {"wind-from", "255"}});
  set_words(*weather.add_cloud(), {{"type", "cumulus"}, {"cover", "0.24"}, {"base", "750"}, {"top", "1600"}});

  command::Entity& ship = add_aircraft(demo.scene, "ship", patrol_at(0)[0]);
  set_words(ship, {{"model", "ship"}, {"eye", "7.5,0,-8"}, {"clamp", "conformal"}});
  set_words(*ship.add_emitter(), {{"preset", "exhaust"}, {"offset", "-5,0,-9.4"}, {"velocity", "0,0,-5"}});
  return demo;
}

}  // namespace earthrise::runtime

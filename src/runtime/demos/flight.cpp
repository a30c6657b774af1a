#include <numbers>

#include "runtime/demos/parts.h"

namespace earthrise::runtime {
namespace {

/// Metres north, east and up of the middle of the mountains: a figure of eight along their ridges.
glm::dvec3 flight_path(int index, double time) {
  constexpr double lap_seconds = 400;
  const double lead = index == 0 ? 0 : 3.2;
  const double angle = 2 * std::numbers::pi * (time + lead + 55) / lap_seconds;
  const glm::dvec2 along(0.8, 0.6);
  const glm::dvec2 across(0.6, -0.8);
  const glm::dvec2 at =
      along * (9000 * std::cos(angle)) + across * (3400 * std::sin(2 * angle)) + glm::dvec2(0, -2500);
  const glm::dvec3 station = index == 0 ? glm::dvec3(0) : glm::dvec3(130, -110, 45 + 6 * std::sin(time / 7));
  return glm::dvec3(at, 1560 + 90 * std::sin(3 * angle)) + station;
}

std::vector<command::HostPose> formation_at(double time) {
  constexpr LatLon middle{36.59, -84.246};
  return {flying(0, middle, std::bind_front(flight_path, 0), time),
          flying(1, middle, std::bind_front(flight_path, 1), time)};
}

}  // namespace

Demo flight_demo() {
  Demo demo{.scene = packaged_earth("2026-09-26T13:05:00Z", 0), .poses_at = formation_at};
  demo.scene.commands.front().mutable_terrain()->add_forest();
  command::Weather& weather = *demo.scene.commands.emplace_back().mutable_weather();
  set_words(weather, {{"wind-speed", "7"}, {"wind-from", "250"}});
  set_words(*weather.add_cloud(),
            {{"type", "cumulus"}, {"cover", "0.17"}, {"base", "1850"}, {"top", "2750"}});
  add_aircraft(demo.scene, "own", formation_at(0)[0]);
  add_aircraft(demo.scene, "leader", formation_at(0)[1]);
  return demo;
}

}  // namespace earthrise::runtime

#include <numbers>

#include "runtime/demos/parts.h"

namespace earthrise::runtime {
namespace {

/// It comes down, waits on the sand and climbs away, round and round a circle. Heights are over the ground.
std::vector<command::HostPose> dusty_landing(double time) {
  constexpr LatLon middle{31.15, -3.98};
  constexpr double period = 56;
  constexpr double radius = 45;
  constexpr double on_skids = 1.4;
  const double turn = 2 * std::numbers::pi * (time - 14) / period;
  const double angle = turn - std::sin(turn);
  const double up = glm::smoothstep(0.04, 1.0, (1 - std::cos(turn)) / 2);
  const LatLon where = moved(middle, radius * glm::dvec2(std::sin(angle), 1 - std::cos(angle)));
  return {{0, time, where.lat, where.lon, on_skids + 26 * up, glm::degrees(angle),
           -9 * std::sin(turn) * std::min(8 * up, 1.0), 10 * up * up}};
}

}  // namespace

Demo brownout_demo() {
  Demo demo{.scene = packaged_earth("2026-10-20T15:10:00Z", 0),
            .poses_at = dusty_landing,
            .chase = {{165, -13}, 9}};
  set_words(*demo.scene.commands.front().mutable_terrain()->add_surface(), {{"kind", "sand"}});
  command::Weather& weather = *demo.scene.commands.emplace_back().mutable_weather();
  set_words(weather, {{"wind-speed", "2"}, {"wind-from", "10"}});
  set_words(*weather.add_cloud(), {{"type", "cirrus"}, {"cover", "0.3"}});

  command::Entity& helicopter = add_aircraft(demo.scene, "own", dusty_landing(0)[0]);
  set_words(helicopter,
            {{"model", "helicopter"}, {"eye", "1.7,0.35,-0.3"}, {"rotors", "1"}, {"clamp", "level"}});
  helicopter.mutable_downwash();
  return demo;
}

}  // namespace earthrise::runtime

#include <fmt/core.h>

#include <numbers>

#include "runtime/demos/parts.h"

// The runway is made up. It lies on the floor of Powell Valley, and points to the winter sunset.
namespace earthrise::runtime {
namespace {

constexpr LatLon threshold{36.6142, -84.1917};
constexpr double runway_heading = 240;
constexpr double runway_height = 327;

/// From metres along the runway and to its right, to metres north and east.
glm::dvec2 from_runway(double along, double right) {
  const glm::dvec2 ahead(std::cos(glm::radians(runway_heading)), std::sin(glm::radians(runway_heading)));
  return ahead * along + glm::dvec2(-ahead.y, ahead.x) * right;
}

/// The height is over the runway's level, which clears the valley's bumps.
std::string beside_runway(double along, double right, double height) {
  const LatLon where = moved(threshold, from_runway(along, right));
  return fmt::format("{},{},{}", where.lat, where.lon, runway_height + height);
}

/// A left-hand circuit with a low pass, at so many metres flown from the start of the final approach.
glm::dvec3 circuit_corners(double flown) {
  constexpr double final_length = 6500;
  constexpr double straight = final_length + 1500;
  constexpr double radius = 1400;
  constexpr double half = straight + std::numbers::pi * radius;
  const double lap = glm::mod(flown, 2 * half);
  const double leg = glm::mod(lap, half);
  const double turn = std::max(leg - straight, 0.0) / radius;
  glm::dvec2 from_middle(std::min(leg, straight) - straight / 2 + radius * std::sin(turn),
                         radius * std::cos(turn));
  if (lap >= half) from_middle = -from_middle;

  constexpr double aiming_point = final_length + 300;
  const double slope = std::tan(glm::radians(3.0));
  const double on_slope = ((lap < half ? 0 : 2 * half) + aiming_point - lap) * slope;
  const double climbing = std::min((lap - aiming_point - 300) * 0.13, 560.0);
  const double height = lap < half ? std::max({on_slope, 18.0, climbing}) : std::min(on_slope, climbing);
  return {from_runway(from_middle.x + straight / 2 - final_length, from_middle.y - radius),
          runway_height + height};
}

/// The same by the time, with its corners rounded.
glm::dvec3 circuit(double time) {
  constexpr double speed = 72;
  constexpr double start = 5000;
  constexpr int reach = 40;
  glm::dvec4 sum(0);
  for (int i = -reach; i <= reach; ++i)
    sum += glm::dvec4(circuit_corners(start + speed * time + 8 * i), 1) *
           (1 + std::cos(std::numbers::pi * i / reach));
  return glm::dvec3(sum) / sum.w;
}

void add_runway_lights(scene::Scene& scene) {
  const auto add = [&](double elevation, Words words) {
    command::Light& light = *scene.commands.emplace_back().mutable_light();
    set_words(light, {{"type", "light-point"},

                      {"colour", "warm-white"},
                      {"step", "3"},
                      {"rot", fmt::format("{},{},0", runway_heading - 180, elevation)},
                      {"lobe", "24,12"},
                      {"spill", "0.03"}});
    set_words(light, words);
  };
  add(3.5, {{"name", "edge"},
            {"pos", beside_runway(60, 0, 0.4)},
            {"to", beside_runway(1980, 0, 0.4)},
            {"count", "33"},
            {"abreast", "2"},
            {"width", "48"},
            {"intensity", "10000"},
            {"back-colour", "warm-white"}});
  add(3.5, {{"name", "centre"},
            {"pos", beside_runway(30, 0, 0.1)},
            {"to", beside_runway(1980, 0, 0.1)},
            {"count", "66"},
            {"intensity", "2500"}});
  add(5, {{"name", "threshold"},
          {"pos", beside_runway(0, 0, 0.3)},
          {"abreast", "20"},
          {"width", "57"},
          {"colour", "green"},
          {"intensity", "10000"}});
  add(3, {{"name", "end"},
          {"pos", beside_runway(2040, 0, 0.5)},
          {"abreast", "10"},
          {"width", "45"},
          {"colour", "red"},
          {"intensity", "2500"}});
  add(6, {{"name", "approach"},
          {"pos", beside_runway(-900, 0, 9)},
          {"to", beside_runway(-30, 0, 1)},
          {"count", "30"},
          {"abreast", "5"},
          {"width", "4"},
          {"intensity", "10000"}});
  add(6, {{"name", "crossbar"},
          {"pos", beside_runway(-300, 0, 3.5)},
          {"abreast", "20"},
          {"width", "30"},
          {"intensity", "10000"}});
  add(6, {{"name", "side rows"},
          {"pos", beside_runway(-270, 0, 3.2)},
          {"to", beside_runway(-30, 0, 1)},
          {"count", "9"},
          {"abreast", "2"},
          {"width", "22"},
          {"colour", "red"},
          {"intensity", "10000"}});
  add(6, {{"name", "flashers"},
          {"pos", beside_runway(-900, 0, 9.5)},
          {"to", beside_runway(-330, 0, 4.3)},
          {"count", "20"},
          {"colour", "white"},
          {"intensity", "200000"},
          {"period", "0.5"},
          {"duty", "0.06"},
          {"phase-step", "0.033"}});
  add(3.5, {{"name", "papi"},
            {"pos", beside_runway(300, -51, 1)},
            {"abreast", "4"},
            {"width", "27"},
            {"intensity", "30000"},
            {"pitch-step", "-0.333"},
            {"lower-colour", "red"}});
  add(0, {{"name", "taxiway"},
          {"pos", beside_runway(0, 150, 3.5)},
          {"to", beside_runway(2040, 150, 3.5)},
          {"count", "52"},
          {"abreast", "2"},
          {"width", "23"},
          {"colour", "blue"},
          {"intensity", "60"},
          {"lobe", "360,360"}});
  set_words(*scene.commands.emplace_back().mutable_light(), {{"name", "apron"},
                                                             {"type", "spot"},
                                                             {"pos", beside_runway(600, 260, 28)},
                                                             {"to", beside_runway(950, 260, 28)},
                                                             {"count", "6"},

                                                             {"colour", "sodium"},
                                                             {"intensity", "20000"},
                                                             {"rot", "0,-90,0"},
                                                             {"cone", "120"},
                                                             {"range", "130"},
                                                             {"seen", "true"},
                                                             {"spill", "0.02"}});
}

}  // namespace

Demo dusk_demo() {
  Demo demo{.scene = packaged_earth("2026-12-12T22:52:00Z", 1),
            .poses_at = [](double time) { return std::vector{flying(0, threshold, circuit, time)}; }};
  set_words(add_airliner(demo.scene, "own", demo.poses_at(0)[0]),
            {{"landing-lights", "on"}, {"strobe-lights", "on"}});
  add_runway_lights(demo.scene);
  return demo;
}

}  // namespace earthrise::runtime

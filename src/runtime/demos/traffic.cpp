#include <fmt/core.h>

#include <memory>

#include "runtime/demos/parts.h"
#include "runtime/demos/racetrack.h"
#include "runtime/demos/runway.h"

// Everything flies closed paths that never meet, so the demo has no end and nothing appears or vanishes.
namespace earthrise::runtime {
namespace traffic {
namespace {

enum class Job { circuit, holding, patrol, lifting };

struct Flight {
  Job job;
  std::shared_ptr<const Racetrack> track;
  /// Metres along the track at the start, and metres a second.
  double start;
  double speed;
  /// Metres to the right of the track, and above it.
  glm::dvec2 station{0};

  [[nodiscard]] bool is_helicopter() const { return job == Job::patrol || job == Job::lifting; }
  [[nodiscard]] double flown(double time) const { return start + speed * time; }
  /// No pilot holds a station exactly.
  [[nodiscard]] glm::dvec3 operator()(double time) const {
    const glm::dvec2 wander(2.5 * std::sin(time / 3.1 + start), 1.5 * std::sin(time / 4.7 + 2 * start));
    const glm::dvec2 offset = station + wander;
    return track->at(flown(time), offset.x) + glm::dvec3(0, 0, offset.y);
  }
};

// The airliners' right-hand circuit. Its first straight is the final approach and the go-around.
constexpr double approach_length = 8000;
constexpr double straight_length = 9500;
constexpr double circuit_radius = 1800;
constexpr glm::dvec2 circuit_middle{straight_length / 2 - approach_length, circuit_radius};
/// Where the eye starts, as metres along the approach.
constexpr double opening = 5600;

/// A 3° slope, as low as `lowest` above the runway, and a climb to the downwind leg.
std::shared_ptr<const Racetrack> circuit(double radius, double lowest, double downwind) {
  const double slope = std::tan(glm::radians(3.0));
  const double aim = approach_length + 300;
  const double top = runway_height + aim * slope;
  const std::vector<glm::dvec2> heights{{0, top},
                                        {(aim - lowest / slope) / straight_length, runway_height + lowest},
                                        {(aim + 200) / straight_length, runway_height + lowest},
                                        {1, runway_height + lowest + 130},
                                        {1.75, downwind},
                                        {3, downwind},
                                        {4, top}};
  return std::make_shared<const Racetrack>(circuit_middle, straight_length, radius, heights);
}

/// Groups of four fly just outside the airliners, which overtake them. More go the other way, inside.
void add_helicopters(std::vector<Flight>& flights) {
  constexpr int groups = 16;
  const auto outside = circuit(circuit_radius + 95, 110, 1050);
  for (int group = 0; group < groups; ++group) {
    const double start = opening + outside->length() * group / groups;
    flights.push_back({Job::lifting, outside, start, 42, {0, -9}});
    flights.push_back({Job::patrol, outside, start - 110, 42, {26, -26}});
    flights.push_back({Job::lifting, outside, start - 48, 42, {3, 0}});
    flights.push_back({Job::patrol, outside, start + 150, 42, {34, -14}});
  }
  constexpr int oncoming = 40;
  const auto inside = circuit(circuit_radius - 330, 130, 980);
  for (int i = 0; i < oncoming; ++i) {
    flights.push_back(
        {Job::patrol, inside, inside->length() * i / oncoming, -55, {45 * (i % 4), 25 * (i % 3) - 45}});
  }
}

void add_airliners(std::vector<Flight>& flights) {
  constexpr int in_circuit = 80;
  const auto track = circuit(circuit_radius, 55, 1050);
  for (int i = 0; i < in_circuit; ++i)
    flights.push_back({Job::circuit, track, opening - 114 + track->length() * i / in_circuit, 72});

  constexpr int levels = 6;
  constexpr int on_a_level = 9;
  for (const glm::dvec2 fix :
       {glm::dvec2(3000, 5200), {6500, 0}, {13000, 5500}, {-11000, 2500}, {-3000, -3500}}) {
    for (int level = 0; level < levels; ++level) {
      const auto hold =
          std::make_shared<const Racetrack>(fix, 2500, 2200, std::vector{glm::dvec2(0, 1250 + 150 * level)});
      for (int i = 0; i < on_a_level; ++i)
        flights.push_back(
            {Job::holding, hold, hold->length() * (i + 0.38 * level) / on_a_level, 100.0 + 2 * level});
    }
  }
}

std::vector<command::HostPose> poses_of(const std::vector<Flight>& flights, double time) {
  std::vector<command::HostPose> poses;
  poses.reserve(flights.size());
  for (const Flight& flight : flights)
    poses.push_back(
        flying(std::ssize(poses), threshold, std::cref(flight), time, flight.is_helicopter() ? -1 : 5));
  return poses;
}

command::ChannelBatch channels_of(const std::vector<Flight>& flights, double time) {
  command::ChannelBatch batch;
  for (int index = 0; index < std::ssize(flights); ++index) {
    const Flight& flight = flights[index];
    if (flight.is_helicopter()) continue;
    add_controls(batch, index, std::cref(flight), time);
    if (flight.job == Job::circuit)
      add_configuration(batch, index,
                        std::remainder(flight.flown(time) - approach_length, flight.track->length()));
  }
  return batch;
}

void set_part(command::Entity& entity, Words words) { set_words(*entity.add_part(), words); }

/// The rover is a child of the hook, so it goes down with the cable and trails with it.
void sling_rover(scene::Scene& scene, command::Entity& helicopter) {
  set_part(helicopter, {{"name", "hook"}, {"z", "2.6"}});
  set_part(helicopter, {{"name", "sling"}, {"pitch", "-9"}});
  set_part(helicopter, {{"name", "left_door"}, {"value", "1"}});
  const std::string carrier = helicopter.name();
  set_words(*scene.commands.emplace_back().mutable_entity(), {{"name", carrier + "-load"},
                                                              {"model", "rover"},
                                                              {"parent", carrier},
                                                              {"parent-part", "hook"},
                                                              {"offset", "0,0,1.82"},
                                                              {"rot", "-70,0,0"}});
}

void add_entity(scene::Scene& scene, const Flight& flight, const command::HostPose& pose) {
  const char* model = flight.is_helicopter() ? "helicopter" : "airliner";
  command::Entity& entity = add_aircraft(scene, fmt::format("{}-{}", model, pose.index), pose);
  set_words(entity, {{"model", model}, {"rotors", "1"}, {"strobe-lights", "on"}});
  if (!flight.is_helicopter()) return;
  set_words(entity, {{"eye", "1.6,0.4,-0.3"}});
  if (flight.job == Job::lifting) sling_rover(scene, entity);
}

}  // namespace
}  // namespace traffic

Demo traffic_demo() {
  std::vector<traffic::Flight> flights;
  traffic::add_helicopters(flights);
  traffic::add_airliners(flights);
  Demo demo{.scene = packaged_earth("2026-11-05T19:50:00Z", 0),
            .poses_at = std::bind_front(traffic::poses_of, flights),
            .channels_at = std::bind_front(traffic::channels_of, flights),
            // From ahead and a little below, with the Sun behind the eye and the approach beyond.
            .chase = {.look = {145, 3}, .distance = 2.8}};
  for (const command::HostPose& pose : demo.poses_at(0))
    traffic::add_entity(demo.scene, flights[pose.index], pose);
  add_airfield(demo.scene, 4);
  return demo;
}

}  // namespace earthrise::runtime

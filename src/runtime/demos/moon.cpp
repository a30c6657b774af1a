#include <numbers>

#include "core/text.h"
#include "products/fetched.h"
#include "runtime/demos/parts.h"
#include "world/terrain_sources.h"

namespace earthrise::runtime {
namespace {
namespace landing {

/// A plateau near the south pole and the Moon's limb, so that the Earth is low and the Sun is not.
constexpr LatLon site{-81.5, 77};
constexpr double heading = 238;
/// Seconds.
constexpr double touchdown = 24;
constexpr double roll_off = 30;
/// Metres: the lander's deck, and where its ramp starts and ends.
constexpr double deck = 2.2;
constexpr double ramp_top = 1.6;
constexpr double ramp_foot = 5.4;
/// The rover drives straight on for a little, and then nearly once around a circle to the right.
constexpr double straight = 8;
constexpr double circle = 120;
constexpr double drive_length = 2 * std::numbers::pi * circle - 12;
constexpr double top_speed = 1.4;

/// Of metres ahead of the lander at rest, and to its right.
LatLon place_of(glm::dvec2 on_site) {
  return to_geodetic(moon, make_pose(moon, {site, 0}, {heading, 0, 0}).to_parent({on_site, 0})).where;
}

glm::dvec2 route_at(double driven, double to_the_right) {
  const double turn = std::max(driven - straight, 0.0) / circle;
  return glm::dvec2(std::min(driven, straight), circle) +
         (circle - to_the_right) * glm::dvec2(std::sin(turn), -std::cos(turn));
}

double driven_by(double time) {
  constexpr double speeding_up = 12;
  const double since = std::max(time - roll_off, 0.0);
  return std::min(top_speed * (std::hypot(since, speeding_up) - speeding_up), drive_length);
}

/// `attitude` is from the axes of the lander at rest.
command::HostPose host_pose(int index, double time, glm::dvec2 on_site, double height,
                            const Attitude& attitude) {
  const LatLon where = place_of(on_site);
  const Pose pose{to_planet(moon, {where, height}),
                  make_pose(moon, {site, 0}, {heading, 0, 0}).parent_from_body * ned_from_body(attitude)};
  const auto [own_heading, pitch, roll] = attitude_of(moon, pose);
  return {index, time, where.lat, where.lon, height, own_heading, pitch, roll};
}

/// The simulation, which has a ground of its own, as a host would.
class Mission {
 public:
  explicit Mission(const scene::Scene& scene)
      : ground_(world::open_terrain(scene.commands, {}, log_).ground), pad_(ground_->at(site).height) {}

  [[nodiscard]] bool is_on_measured_ground() const { return !ground_->at(site).source.empty(); }

  [[nodiscard]] std::vector<command::HostPose> poses_at(double time) const {
    const double left = std::max(1 - time / touchdown, 0.0);
    const double pitch = 22 * left * left;
    const glm::dvec2 at(-420 * left * left * left, 0);
    const double height = pad_ + 150 * left * left + 8 * left;
    const command::HostPose lander = host_pose(1, time, at, height, {0, pitch, 0});
    if (time > roll_off) return {rover_at(time), lander};
    return {host_pose(0, time, at - glm::dvec2(deck * std::sin(glm::radians(pitch)), 0),
                      height + deck * std::cos(glm::radians(pitch)), {0, pitch, 0}),
            lander};
  }

 private:
  [[nodiscard]] command::HostPose rover_at(double time) const {
    constexpr glm::dvec2 half{0.55, 0.72};
    const double driven = driven_by(time);
    const auto wheel = [&](double ahead, double right) {
      const double along = driven + ahead * half.x;
      if (along < ramp_foot) return pad_ + deck * std::min((ramp_foot - along) / (ramp_foot - ramp_top), 1.0);
      return ground_->at(place_of(route_at(along, right * half.y))).height;
    };
    const glm::dvec4 wheels(wheel(1, -1), wheel(1, 1), wheel(-1, -1), wheel(-1, 1));
    const glm::dvec2 rise =
        glm::dvec2(glm::dot(wheels, {1, 1, -1, -1}), glm::dot(wheels, {1, -1, 1, -1})) / (4.0 * half);
    return host_pose(0, time, route_at(driven, 0), glm::dot(wheels, glm::dvec4(0.25)),
                     {glm::degrees(std::max(driven - straight, 0.0) / circle),
                      glm::degrees(std::atan(rise.x)), glm::degrees(std::atan(rise.y))});
  }

  /// The viewer opens the same files, and says what there is to say.
  Log log_{[](const std::string&) {}};
  std::shared_ptr<const terrain::Ground> ground_;
  double pad_;
};

command::ChannelBatch channels_at(double time) {
  command::ChannelBatch batch;
  command::append(batch, 0, command::CHANNEL_ROTORS,
                  (driven_by(time + 0.1) - driven_by(time)) / (0.1 * top_speed));
  command::append(batch, 1, command::CHANNEL_FLAPS, glm::smoothstep(touchdown + 1, roll_off, time));
  return batch;
}

/// A level place to land, and a route with nothing but pebbles on it.
void add_detail(command::Detail& detail) {
  constexpr int corners = 40;
  const auto add_corner = [](auto& outline, glm::dvec2 on_site) {
    outline.add_points(place_of(on_site).lat);
    outline.add_points(place_of(on_site).lon);
  };
  set_words(detail, {{"seed", "11"}, {"rocks", "0.014"}});
  command::Pad& pad = *detail.add_pad();
  pad.set_bank(5);
  for (const glm::dvec2 corner : {glm::dvec2(-2.6, -2.6), {2.6, -2.6}, {5.8, 0}, {2.6, 2.6}, {-2.6, 2.6}})
    add_corner(pad, corner);
  command::Region& route = *detail.add_region();
  route.set_rocks(0.0006);
  for (int i = 0; i <= corners; ++i) add_corner(route, route_at(drive_length * i / corners, 1.8));
  for (int i = corners; i >= 0; --i) add_corner(route, route_at(drive_length * i / corners, -1.8));
}

/// Returns the credits for its data.
std::string add_terrain(scene::Scene& scene) {
  const products::FetchedMoon fetched = products::fetched_moon();
  command::Terrain& terrain = *scene.commands.emplace_back().mutable_terrain();
  terrain.set_body(command::BODY_MOON);
  for (const std::filesystem::path& file : fetched.elevation) terrain.add_elevation()->set_src(file);
  for (const std::filesystem::path& file : fetched.colour) terrain.add_imagery()->set_src(file);
  add_detail(*terrain.mutable_detail());
  return fetched.credits.empty() ? "" : fmt::format(" Credit: {}", join(fetched.credits, "and"));
}

}  // namespace landing
}  // namespace

Demo moon_demo() {
  Demo demo{.channels_at = landing::channels_at, .chase = {{24, -7}, 5}};
  const std::string credits = landing::add_terrain(demo.scene);
  set_words(*demo.scene.commands.emplace_back().mutable_time(),
            {{"utc", "2026-12-16T12:00:00Z"}, {"rate", "1"}});
  const auto mission = std::make_shared<const landing::Mission>(demo.scene);
  demo.poses_at = std::bind_front(&landing::Mission::poses_at, mission);
  demo.note = (mission->is_on_measured_ground()
                   ? "this demo stands on fetched data, with made-up craters and rocks."
                   : "the relief of this demo is synthetic. For measured ground, see \"earthrise fetch\".") +
              credits;
  const std::vector<command::HostPose> first = demo.poses_at(0);
  command::Entity& rover = add_aircraft(demo.scene, "rover", first[0]);
  set_words(rover, {{"model", "rover"}, {"eye", "0.6,0,-2.1"}});
  set_words(*rover.add_rig(), {{"channel", "rotors"},
                               {"part", "wheels"},
                               {"rate", fmt::format("{}", glm::degrees(landing::top_speed / 0.25))}});
  command::Entity& lander = add_aircraft(demo.scene, "lander", first[1]);
  set_words(lander, {{"model", "lander"}, {"eye", "1.8,0,-2"}, {"gear", "1"}});
  set_words(*lander.add_rig(), {{"channel", "flaps"}, {"part", "ramp"}, {"from", "0"}, {"to", "1"}});
  return demo;
}

}  // namespace earthrise::runtime

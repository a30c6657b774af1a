#include "runtime/demo.h"

#include "command/fields.h"
#include "core/error.h"
#include "link/vsap/codec.h"
#include "net/udp.h"

namespace earthrise::runtime {
namespace {

constexpr int demo_aircraft = 2;

std::string packaged(const std::string& file, std::string_view package) {
  if (std::filesystem::exists(file)) return file;
  throw InputError("the demo needs {}. Install the package {}.", file, package);
}

/// A GDAL virtual raster over the 16-bit array inside NumPy's archive, after its 80-byte header.
std::string cumberland_mountains() {
  return fmt::format(
      "<VRTDataset rasterXSize='403' rasterYSize='344'><VRTRasterBand dataType='Int16' "
      "subClass='VRTRawRasterBand'>"
      "<SourceFilename "
      "relativeToVRT='0'>/vsizip/{{{}}}/elevation.npy</SourceFilename><ImageOffset>80</ImageOffset>"
      "<ByteOrder>LSB</ByteOrder></VRTRasterBand></VRTDataset>",
      packaged("/usr/share/matplotlib/mpl-data/sample_data/jacksboro_fault_dem.npz",
               "python-matplotlib-data"));
}

void place_raster(command::Raster& raster, const std::string& file, std::string_view bounds) {
  raster.set_src(file);
  command::set_field(raster, "bounds", bounds);
}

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

/// The attitude follows from the path, as in balanced flight.
command::HostPose demo_pose(int index, double time) {
  constexpr LatLon middle{36.59, -84.246};
  constexpr double metres_per_degree = 111000;
  constexpr double gravity = 9.81;
  constexpr double angle_of_attack = 3;
  const glm::dvec3 at = flight_path(index, time);
  const glm::dvec3 before = flight_path(index, time - 1);
  const glm::dvec3 after = flight_path(index, time + 1);
  const glm::dvec3 velocity = (after - before) / 2.0;
  const glm::dvec3 acceleration = after + before - 2.0 * at;
  const double speed = std::hypot(velocity.x, velocity.y);
  const double sideways = (velocity.x * acceleration.y - velocity.y * acceleration.x) / speed;
  return {index,
          time,
          middle.lat + at.x / metres_per_degree,
          middle.lon + at.y / (metres_per_degree * std::cos(glm::radians(middle.lat))),
          at.z,
          glm::degrees(std::atan2(velocity.y, velocity.x)),
          glm::degrees(std::atan2(velocity.z, speed)) + angle_of_attack,
          glm::degrees(std::atan2(sideways, gravity))};
}

command::Command demo_entity(int index) {
  const command::HostPose pose = demo_pose(index, 0);
  command::Command command;
  command::Entity& entity = *command.mutable_entity();
  entity.set_name(index == 0 ? "own" : "leader");
  entity.set_index(index);
  entity.set_main(index == 0);
  command::set_field(entity, "eye", "13.2,-0.5,-1.1");
  command::set_field(entity, "pos", fmt::format("{},{},{}", pose.lat, pose.lon, pose.height));
  command::set_field(entity, "rot", fmt::format("{},{},{}", pose.heading, pose.pitch, pose.roll));
  return command;
}

void send_poses(const net::Address& viewer, const std::stop_token& stop) {
  const net::UdpSocket socket = net::UdpSocket::sender();
  const WallClock::time_point start = WallClock::now();
  while (!stop.stop_requested()) {
    const double time = to_seconds(WallClock::now() - start);
    std::array<command::HostPose, demo_aircraft> poses;
    for (int index = 0; index < demo_aircraft; ++index) poses[index] = demo_pose(index, time);
    std::ignore = socket.send(viewer, link::vsap::encode(poses));
    std::this_thread::sleep_for(std::chrono::milliseconds(4));
  }
}

}  // namespace

scene::Scene demo_scene() {
  scene::Scene scene;
  command::Terrain& terrain = *scene.commands.emplace_back().mutable_terrain();
  place_raster(*terrain.add_elevation(), packaged("/usr/share/ferret-vis/data/etopo5.cdf", "ferret-datasets"),
               "-0.041666667,-90.041666667,359.958333333,90.041666667");
  place_raster(*terrain.add_elevation(), cumberland_mountains(),
               "-84.41375,36.44625,-84.07791667,36.73291667");
  place_raster(*terrain.add_imagery(),
               packaged("/usr/share/marble/data/maps/earth/bluemarble/bluemarble.jpg", "marble-qt-data"),
               "-180,-90,180,90");
  command::Time& time = *scene.commands.emplace_back().mutable_time();
  command::set_field(time, "utc", "2026-09-26T13:05:00Z");
  time.set_rate(0);
  for (int index = 0; index < demo_aircraft; ++index) scene.commands.push_back(demo_entity(index));
  scene.settings.add_connect()->set_port(0);
  return scene;
}

DemoHost::DemoHost(const net::Address& viewer)
    : thread_([viewer](const std::stop_token& stop) { send_poses(viewer, stop); }) {}

}  // namespace earthrise::runtime

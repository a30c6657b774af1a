#include "runtime/demos/demo.h"

#include "core/error.h"
#include "core/text.h"
#include "link/vsap/codec.h"
#include "net/udp.h"
#include "runtime/demos/parts.h"

namespace earthrise::runtime {
namespace {

constexpr std::array<std::pair<std::string_view, Demo (*)()>, 9> demos{{{"flight", flight_demo},
                                                                        {"dusk", dusk_demo},
                                                                        {"orbit", orbit_demo},
                                                                        {"traffic", traffic_demo},
                                                                        {"moon", moon_demo},
                                                                        {"approach", approach_demo},
                                                                        {"brownout", brownout_demo},
                                                                        {"sea", sea_demo},
                                                                        {"cockpit", cockpit_demo}}};

}  // namespace

std::vector<std::string> demo_names() {
  std::vector<std::string> names;
  names.reserve(demos.size());
  for (const auto& demo : demos) names.emplace_back(demo.first);
  return names;
}

Demo demo_named(std::string_view name) {
  for (const auto& [own_name, make] : demos) {
    if (own_name != name) continue;
    Demo demo = make();
    demo.scene.settings.add_connect()->set_port(0);
    return demo;
  }
  throw InputError("there is no demo {}. Choose {}.", quote(name), join(demo_names(), "or"));
}

DemoHost::DemoHost(const Demo& demo, const net::Address& viewer,
                   std::function<void(const command::Command&)> apply)
    : thread_([poses_at = demo.poses_at, channels_at = demo.channels_at, viewer,
               apply = std::move(apply)](const std::stop_token& stop) {
        constexpr int poses_per_channels = 4;
        const net::UdpSocket socket = net::UdpSocket::sender();
        const WallClock::time_point start = WallClock::now();
        for (size_t tick = 0; !stop.stop_requested(); ++tick) {
          const double time = to_seconds(WallClock::now() - start);
          const std::vector<command::HostPose> poses = poses_at(time);
          std::ignore = socket.send(viewer, link::vsap::encode(poses));
          if (channels_at && tick % poses_per_channels == 0) {
            command::Command command;
            *command.mutable_channels() = channels_at(time);
            apply(command);
          }
          // A crowd is sent less often, to leave the processor to the viewer.
          std::this_thread::sleep_for(std::chrono::microseconds(4000 + 10 * poses.size()));
        }
      }) {}

}  // namespace earthrise::runtime

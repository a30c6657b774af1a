#include "runtime/demos/demo.h"

#include "core/error.h"
#include "core/text.h"
#include "link/vsap/codec.h"
#include "net/udp.h"
#include "runtime/demos/parts.h"

namespace earthrise::runtime {
namespace {

constexpr std::array<std::pair<std::string_view, Demo (*)()>, 3> demos{
    {{"flight", flight_demo}, {"dusk", dusk_demo}, {"orbit", orbit_demo}}};

}  // namespace

Demo demo_named(std::string_view name) {
  std::vector<std::string> names;
  for (const auto& [own_name, make] : demos) {
    names.emplace_back(own_name);
    if (own_name != name) continue;
    Demo demo = make();
    demo.scene.settings.add_connect()->set_port(0);
    return demo;
  }
  throw InputError("there is no demo {}. Choose {}.", quote(name), join(names, "or"));
}

DemoHost::DemoHost(const Demo& demo, const net::Address& viewer)
    : thread_([poses_at = demo.poses_at, viewer](const std::stop_token& stop) {
        const net::UdpSocket socket = net::UdpSocket::sender();
        const WallClock::time_point start = WallClock::now();
        while (!stop.stop_requested()) {
          std::ignore =
              socket.send(viewer, link::vsap::encode(poses_at(to_seconds(WallClock::now() - start))));
          std::this_thread::sleep_for(std::chrono::milliseconds(4));
        }
      }) {}

}  // namespace earthrise::runtime

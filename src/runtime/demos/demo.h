#pragma once

#include <functional>
#include <thread>

#include "command/poses.h"
#include "net/address.h"
#include "runtime/setup.h"

namespace earthrise::runtime {

/// A built-in scene, on terrain that Debian's packages or `fetch` have brought, and the flight that a
/// built-in host sends it.
struct Demo {
  scene::Scene scene;
  ui::CameraMode follow = ui::CameraMode::chase;
  /// Of all its aircraft, at so many seconds from the start. They fit one datagram, so a frame never shows
  /// two moments.
  std::function<std::vector<command::HostPose>(double)> poses_at;
  /// Their gear, flaps and controls, for which VSAP has no message. It may be empty.
  std::function<command::ChannelBatch(double)> channels_at;
  ui::ChaseView chase;
  /// What the user should know of its data; may be empty.
  std::string note;
};

[[nodiscard]] std::vector<std::string> demo_names();

/// Its scene listens on any free port of the loopback. Throws InputError if there is none of that name, or a
/// package is missing.
[[nodiscard]] Demo demo_named(std::string_view name);

/// Sends a demo's poses as VSAP over UDP, and its channels to `apply`, on a thread of its own, until it is
/// destroyed.
class DemoHost {
 public:
  DemoHost(const Demo& demo, const net::Address& viewer, std::function<void(const command::Command&)> apply);

 private:
  std::jthread thread_;
};

}  // namespace earthrise::runtime

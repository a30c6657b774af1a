#pragma once

#include <thread>

#include "net/address.h"
#include "runtime/setup.h"

// Two airliners over the Cumberland Mountains, on terrain that Debian's packages hold.
namespace earthrise::runtime {

/// It listens on any free port of the loopback. Throws InputError if a package is missing.
[[nodiscard]] scene::Scene demo_scene();

/// The demo's host: sends its poses as VSAP over UDP, on a thread of its own, until it is destroyed.
class DemoHost {
 public:
  explicit DemoHost(const net::Address& viewer);

 private:
  std::jthread thread_;
};

}  // namespace earthrise::runtime

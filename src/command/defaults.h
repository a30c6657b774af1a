#pragma once

#include "command/schema.pb.h"

// What absent fields mean, where more than one layer must know.
namespace earthrise::command {

[[nodiscard]] inline int port_of(const Connect& connect) {
  constexpr std::array usual{5500, 8004, 5550, 3000, 5600};
  return connect.has_port() ? connect.port() : usual.at(connect.protocol());
}

}  // namespace earthrise::command

#pragma once

#include <set>

#include "command/schema.pb.h"
#include "core/log.h"
#include "link/status.h"
#include "link/vsap/codec.h"
#include "link/vsap/order.h"
#include "net/udp.h"
#include "world/world.h"

namespace earthrise::link::vsap {

/// One connection's rules and memory: it applies datagrams to a world, counts their faults and warns of
/// each cause once. For one thread at a time.
class Session {
 public:
  struct Outcome {
    bool moved_something = false;
    /// For the sender, once a frame is drawn; empty if none is wanted.
    std::vector<std::byte> reply;
  };

  /// `name` starts warnings. Throws InputError.
  Session(const command::Connect& connect, std::string name, Log& log);

  Outcome apply(const net::Datagram& datagram, RunTime now, world::World& world, Counters& counters);

 private:
  void report_faults(const Decoded& decoded, const net::Datagram& datagram, Counters& counters);
  void warn(const net::Datagram& datagram, const std::string& message);

  TypeTable types_;
  PoseOrder order_;
  /// Used again for each datagram.
  command::Command command_;
  command::Datum datum_;
  std::string name_;
  Log* log_;
  std::set<std::pair<Fault, int>> warned_types_;
};

}  // namespace earthrise::link::vsap

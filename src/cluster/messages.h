#pragma once

#include <zmq.hpp>

#include "cluster/lockstep.pb.h"
#include "cluster/terms.h"
#include "world/world.h"

// For this layer's sources only.
namespace earthrise::cluster {

/// A saved world is part of it.
inline constexpr int protocol_version = 1000 + world::World::state_version;

[[nodiscard]] lockstep::Frame frame_of(const Cue& cue);
/// Absent if it is damaged.
[[nodiscard]] std::optional<Cue> cue_of(const lockstep::Frame& frame);

[[nodiscard]] lockstep::Hello hello_of(const Terms& terms);
/// How a node differs from this identity, each in a few words.
[[nodiscard]] std::vector<std::string> differences_of(const lockstep::Hello& node, const Identity& own);

/// Throws InputError if the address is not on loopback, and there is no key.
void require_key(const Terms& terms);

/// Returns once any of them can be read, or at that time, or at a signal.
void wait_for_any(std::initializer_list<zmq::socket_t*> sockets, WallClock::time_point until);
/// Empty if there is none.
[[nodiscard]] std::vector<std::string> take_message(zmq::socket_t& socket);

}  // namespace earthrise::cluster

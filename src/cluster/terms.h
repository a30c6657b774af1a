#pragma once

#include <optional>
#include <string>
#include <vector>

#include "net/address.h"
#include "world/footings.h"

// What a leader and its nodes share. docs/cluster.md gives the rules.
namespace earthrise::cluster {

/// What a process has opened, which should be alike on all.
struct Identity {
  struct File {
    /// As its commands have it.
    std::string name;
    uint64_t digest = 0;
  };

  std::string program;
  uint64_t scene = 0;
  uint64_t display = 0;
  std::vector<File> files{};
};

struct Terms {
  /// The leader's.
  net::Address address;
  /// From `make_key`. Empty only on loopback.
  std::string key{};
  Identity identity{};
  /// A leader's: how long after it sends a frame it waits for its nodes.
  RunTime deadline = std::chrono::milliseconds(100);
  /// A node's.
  std::string name{};
  std::string channels{};
};

/// All that makes a frame, beside the world's commands.
struct Cue {
  uint64_t number = 0;
  RunTime time{0};
  Utc utc{};
  Pose eye{};
  glm::dvec3 velocity{0};
  /// The id of the entity that the eye sits in.
  std::optional<uint32_t> inside{};
  bool shines = false;
  /// A `command::Pattern`.
  int pattern = 0;
  int coarseness = 0;
  world::Smoothing smoothing{};
  world::Footings::Known footings{};
  /// Of the leader's world at that time.
  uint64_t digest = 0;
};

}  // namespace earthrise::cluster

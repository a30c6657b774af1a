#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "net/address.h"

namespace earthrise::cluster {

struct NodeStatus {
  /// One that is `late` draws at its own pace, and is not waited for.
  enum class State { joining, in_step, late, silent, gone, refused };

  std::string name;
  std::string channels;
  State state = State::joining;
  /// Of its last frames.
  double frame_ms = 0;
  uint64_t frames = 0;
  uint64_t missed = 0;
  /// How often it was sent the whole world.
  uint64_t snapshots = 0;
  /// From the leader, each in a few words.
  std::vector<std::string> differences{};
};

struct Status {
  net::Address address;
  /// By name.
  std::vector<NodeStatus> nodes{};
  /// To all nodes together.
  uint64_t bytes_sent = 0;
};

[[nodiscard]] inline const char* word_for(NodeStatus::State state) {
  constexpr std::array words{"joining", "in step", "late", "silent", "gone", "refused"};
  return words.at(static_cast<size_t>(state));
}

}  // namespace earthrise::cluster

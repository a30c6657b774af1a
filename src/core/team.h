#pragma once

#include <string>
#include <vector>

namespace earthrise {

/// The processes that share one command; by itself, just this one. All must make the same calls in the same
/// order, each from one thread. The first is the *leader*, which alone writes results.
class Team {
 public:
  virtual ~Team() = default;

  [[nodiscard]] virtual int rank() const { return 0; }
  [[nodiscard]] virtual int size() const { return 1; }
  [[nodiscard]] bool leads() const { return rank() == 0; }
  /// The leader gets everyone's bytes in the order of their ranks, and the others nothing.
  [[nodiscard]] virtual std::vector<std::string> gather(const std::string& bytes) { return {bytes}; }
  /// Everyone gets the leader's.
  [[nodiscard]] virtual std::string broadcast(const std::string& bytes) { return bytes; }
};

}  // namespace earthrise

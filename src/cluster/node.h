#pragma once

#include "cluster/terms.h"
#include "world/world.h"

namespace earthrise::cluster {

/// Follows a leader, for as long as there is one, and waits for it when there is not. A frame is `next` and
/// `meet`. For the frame thread.
class Node {
 public:
  /// `world` is fresh from the scene, and is kept as the leader's; null in a replay. It and `log` must
  /// outlive this. Throws InputError.
  Node(const Terms& terms, world::World* world, Log& log);
  ~Node();

  /// Applies all frames that have come, and gives the newest; absent if none comes within `patience`. Throws
  /// InputError if the leader refuses this node, or its world cannot be this scene's.
  [[nodiscard]] std::optional<Cue> next(RunTime patience);
  /// Says that it has drawn that frame, with a world of this digest, and waits for the word to swap. After a
  /// wrong digest it asks for the leader's world.
  void meet(uint64_t digest);

  /// The leader has ended.
  [[nodiscard]] bool is_dismissed() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace earthrise::cluster

#pragma once

#include "cluster/status.h"
#include "cluster/terms.h"
#include "world/world.h"

namespace earthrise::cluster {

/// Sends each frame's commands and time to any nodes that come, and has them swap together. A frame is
/// `listen`, `take_changes`, `send` and `meet`. For the frame thread.
class Leader {
 public:
  /// Throws InputError. `log` must outlive this.
  Leader(const Terms& terms, Log& log);
  /// Tells the nodes to end.
  ~Leader();

  /// For the world, which must not call it once this is gone.
  [[nodiscard]] world::World::Journal journal();

  /// Takes what nodes have said. It never waits.
  void listen();
  /// The frame's world, while nothing else can use it. Not for a replay, which nodes have themselves.
  void take_changes(const world::World& world);
  /// Returns the frame's number.
  uint64_t send(Cue cue);
  /// Waits until the nodes that keep up have drawn it, or their deadline, and tells all to swap.
  void meet();

  [[nodiscard]] Status status() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace earthrise::cluster

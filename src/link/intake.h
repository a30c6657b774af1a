#pragma once

#include <memory>
#include <vector>

#include "link/status.h"
#include "world/world.h"

namespace earthrise::command {
class Settings;
}

namespace earthrise::link {

struct Reply {
  size_t link = 0;
  net::Address to;
  std::vector<std::byte> bytes;
};

/// What one frame draws, and what it owes. The lists are cut off at a few thousand.
struct FrameInput {
  std::shared_ptr<const world::Snapshot> snapshot;
  /// Of the datagrams that changed something and were in no earlier frame.
  std::vector<WallClock::time_point> arrivals;
  std::vector<Reply> replies;
};

/// Owns the listeners, and the input thread that applies their datagrams to the world as they arrive.
/// Safe from any thread.
class Intake {
 public:
  /// Binds every `connect` of the settings but the native ones; throws InputError. Run time counts from
  /// `start`. `log` must outlive this.
  Intake(world::World world, const command::Settings& settings, WallClock::time_point start, Log& log);
  ~Intake();

  /// The world with every datagram that had arrived before this call. It never waits for the network, and a
  /// flood cannot hold it for longer than one full socket queue takes.
  /// `meanwhile` sees that very world, while nothing else can use it.
  [[nodiscard]] FrameInput latest(const std::function<void(const world::World&)>& meanwhile = {});
  /// The world as it is, for a look outside any frame.
  [[nodiscard]] std::shared_ptr<const world::Snapshot> snapshot();
  /// Applies a command of the viewer's own user, now, as World::apply does.
  void apply(const command::Command& command);
  /// Gives `action` the world and the run time, while nothing else can use them. It must not wait.
  void with_world(const std::function<void(world::World&, RunTime)>& action);
  /// Sends the replies that were waiting for this frame to be drawn, and tells the sessions of it.
  void frame_done(const FrameInput& frame, bool is_settled = true);

  [[nodiscard]] Status status() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace earthrise::link

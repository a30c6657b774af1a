#pragma once

#include <filesystem>
#include <future>

#include "command/schema.pb.h"
#include "world/world.h"

namespace earthrise::link::native {

/// In the order of the protocol's.
enum class Mode { keep, real_time, lockstep };

struct VideoWish {
  /// Absent: the viewer's own.
  std::optional<glm::ivec2> size;
  double rate = 30;
};

/// The world that one client's commands go to. For the server's thread.
class Stage {
 public:
  virtual ~Stage() = default;

  /// Gives `action` the world, and the run time of what the client says now.
  virtual void with_world(const std::function<void(world::World&, RunTime)>& action) = 0;
  /// The client's own, from its first step.
  virtual void set_time(RunTime /*time*/) {}
  /// After each request that may have changed something. It may wait for the disk.
  virtual void publish() {}
  /// Whether a frame has shown all that was published, or none ever will.
  [[nodiscard]] virtual bool is_drawn() const { return true; }
  /// Makes a recording of it so far, or a video, where there is no file yet. Both throw InputError.
  [[nodiscard]] virtual std::future<void> save(const std::filesystem::path& file,
                                               const std::optional<VideoWish>& video) = 0;
  /// Throws InputError if steps that were to be kept have been lost.
  virtual void require_whole() {}
  /// The client has ended, or is gone.
  virtual void end() {}
  /// Other clients and hosts use the same world.
  [[nodiscard]] virtual bool is_shared() const { return false; }
};

/// Is given the terrain commands that a client began with. Throws InputError.
using StageOpener = std::function<std::shared_ptr<Stage>(Mode, const std::vector<command::Command>&)>;

}  // namespace earthrise::link::native

#pragma once

#include <fstream>

#include "core/clock.h"
#include "core/log.h"
#include "core/work_queue.h"
#include "render/renderer.h"

namespace earthrise::runtime {

/// Writes what each frame took, in the Trace Event Format that Perfetto opens. A worker does the writing. For
/// the frame thread.
class Profile {
 public:
  /// Times count from `start`. Throws InputError. `log` must outlive this.
  Profile(const std::filesystem::path& file, WallClock::time_point start, Log& log);
  ~Profile();
  Profile(const Profile&) = delete;
  Profile& operator=(const Profile&) = delete;

  void begin_frame();
  /// Ends a stretch of the frame thread's work. The name needs no quoting.
  void lap(std::string_view name);
  /// The device's passes, which are laid so that they end now.
  void add_passes(std::span<const render::PassTime> passes);
  void end_frame(const render::FrameStats& stats, double fineness);

 private:
  [[nodiscard]] double now() const;
  void send();

  std::filesystem::path name_;
  WallClock::time_point start_;
  Log& log_;
  /// Microseconds.
  double begun_ = 0;
  double lapped_ = 0;
  std::string unsent_;
  /// Of this frame. They go after the frame's own span: readers nest spans that start together by their
  /// order.
  std::string laps_;
  std::ofstream file_;
  std::future<void> last_sent_;
  WorkQueue worker_{1};
};

}  // namespace earthrise::runtime

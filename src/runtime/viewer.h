#pragma once

#include <atomic>
#include <deque>

#include "link/intake.h"
#include "runtime/eye.h"
#include "runtime/report.h"
#include "world/footings.h"

namespace earthrise::record {
class Recorder;
}

namespace earthrise::runtime {

class Desktop;
class Player;

struct Pace {
  /// Seconds to run for, from the first frame. Without it, only a replay with no window ends by itself.
  std::optional<double> duration;
  /// The most frames a second.
  double rate = 60;
  /// A replay's last frame waits until nothing is left to load.
  bool settles_at_the_end = false;
};

/// What one frame cost.
struct FrameCost {
  /// Until it was submitted, or with one frame in flight, until it was finished.
  double wall_ms = 0;
  /// Of the frame thread alone.
  double cpu_ms = 0;
};

/// Whether a Viewer could open a window.
[[nodiscard]] bool can_open_window();

/// The live image generator: listeners and a world, or else a replay; an eye; and a window or none. For the
/// main thread.
class Viewer {
 public:
  /// Throws InputError. `log` must outlive this.
  Viewer(const Setup& setup, bool headless, Log& log);
  ~Viewer();

  /// Draws the world as it is now. Nothing if the window cannot show a frame.
  std::optional<FrameCost> frame();
  /// Draws frames until the time is up, the window is closed or `stop` is set. Says "ready" after the first.
  /// Throws InputError after any message from the validation layer.
  void run(const Pace& pace, const std::atomic<bool>& stop);

  [[nodiscard]] link::Status links() const { return intake_ ? intake_->status() : link::Status(); }
  /// Safe from any thread. A replay ignores it.
  void apply(const command::Command& command);
  /// Both wait for the frames in flight.
  [[nodiscard]] const Report& report();
  [[nodiscard]] media::Image last_picture();

 private:
  struct InFlight {
    gpu::Ticket ticket;
    WallClock::time_point begun;
    link::FrameInput input;
    bool settled;
  };
  [[nodiscard]] std::shared_ptr<const world::Snapshot> first_world();
  /// These two find the frame's world, eye and times, and put them in the report.
  [[nodiscard]] link::FrameInput take_live(const UserInput& input, double dt);
  [[nodiscard]] link::FrameInput take_replay(const UserInput& input, double dt);
  void end_frame_in_window(double dt);
  void load_view(const std::function<bool()>& keep_going);
  /// Waits for all but the last `leave` frames in flight, or until the deadline.
  void finish_frames(size_t leave, std::optional<WallClock::time_point> deadline = {});
  void say_ready();

  Log& log_;
  command::Display display_;
  WallClock::time_point start_;
  /// Null unless it records. It outlives the world that feeds it.
  std::unique_ptr<record::Recorder> recorder_;
  /// One of these two is null.
  std::unique_ptr<link::Intake> intake_;
  std::unique_ptr<Player> player_;
  std::unique_ptr<Desktop> desktop_;
  std::shared_ptr<gpu::Device> device_;
  render::RendererOptions options_;
  Eye eye_;
  render::Target target_;
  render::Renderer renderer_;
  std::deque<InFlight> in_flight_;
  std::optional<WallClock::time_point> last_begun_;
  glm::ivec2 last_size_ = picture_size(display_);
  /// How long after it begins a frame is shown.
  RunTime lead_{0};
  world::Footings footings_;
  Report report_;
};

}  // namespace earthrise::runtime

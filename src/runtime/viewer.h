#pragma once

#include <atomic>
#include <deque>

#include "link/intake.h"
#include "runtime/eye.h"
#include "runtime/report.h"
#include "world/footings.h"

namespace earthrise::runtime {

class Desktop;

struct Pace {
  /// Seconds to run for, from the first frame; absent for no end.
  std::optional<double> duration;
  /// The most frames a second.
  double rate = 60;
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

/// The live image generator: listeners, a world, an eye, and a window or none. For the main thread.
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

  [[nodiscard]] link::Status links() const { return intake_.status(); }
  /// Safe from any thread.
  void apply(const command::Command& command) { intake_.apply(command); }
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
  void load_first_view(const std::atomic<bool>& stop);
  /// Waits for all but the last `leave` frames in flight, or until the deadline.
  void finish_frames(size_t leave, std::optional<WallClock::time_point> deadline = {});
  void say_ready();

  Log& log_;
  command::Display display_;
  WallClock::time_point start_;
  link::Intake intake_;
  std::unique_ptr<Desktop> desktop_;
  std::shared_ptr<gpu::Device> device_;
  render::RendererOptions options_;
  Eye eye_;
  render::Target target_;
  render::Renderer renderer_;
  std::deque<InFlight> in_flight_;
  std::optional<WallClock::time_point> last_begun_;
  /// How long after it begins a frame is shown.
  RunTime lead_{0};
  world::Footings footings_;
  Report report_;
};

}  // namespace earthrise::runtime

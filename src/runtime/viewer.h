#pragma once

#include <atomic>
#include <deque>

#include "link/intake.h"
#include "runtime/eye.h"
#include "runtime/panes.h"
#include "runtime/report.h"
#include "world/footings.h"

namespace earthrise::runtime {

class Desktop;
class Hub;
class Player;

struct Pace {
  /// Seconds to run for, from the first frame. Without it, only a replay with no window ends by itself.
  std::optional<double> duration;
  /// The most frames a second.
  double rate = 60;
  /// A replay's last frame waits until nothing is left to load.
  bool settles_at_the_end = false;
  /// It ends once a client has come, and none is left.
  bool serves_once = false;
};

/// What one frame cost.
struct FrameCost {
  /// Until it was submitted, or with one frame in flight, until it was finished.
  double wall_ms = 0;
  /// Of the frame thread alone.
  double cpu_ms = 0;
};

/// Keeps a live world, and answers and records its hosts and clients, with no picture and no graphics device.
/// Says "ready", and returns its report as JSON. Throws InputError.
[[nodiscard]] std::string serve_undrawn(const Setup& setup, const Pace& pace, const std::atomic<bool>& stop,
                                        Log& log);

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

  [[nodiscard]] link::Status links() const;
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
    /// Of the take that it shows.
    uint64_t revision;
  };
  [[nodiscard]] std::shared_ptr<const world::Snapshot> first_world();
  /// Turns to the hub's take, or back to its shared world.
  void show(const std::shared_ptr<Take>& take);
  [[nodiscard]] std::vector<render::ViewRequest> views_of(const world::Snapshot& snapshot,
                                                          render::Target* target);
  /// These two find the frame's world, eye and times, and put them in the report.
  [[nodiscard]] link::FrameInput take_live(const UserInput& input, double dt);
  [[nodiscard]] link::FrameInput take_replay(const UserInput& input, double dt);
  void end_frame_in_window(double dt);
  void load_view(const std::function<bool()>& keep_going);
  /// Waits for all but the last `leave` frames in flight, or until the deadline.
  void finish_frames(size_t leave, std::optional<WallClock::time_point> deadline = {});

  Log& log_;
  Setup setup_;
  command::Display display_;
  /// Null in a replay.
  std::unique_ptr<Hub> hub_;
  std::shared_ptr<Take> take_;
  /// Null while it shows the hub's shared world.
  std::unique_ptr<Player> player_;
  std::unique_ptr<Desktop> desktop_;
  std::shared_ptr<gpu::Device> device_;
  render::RendererOptions options_;
  std::unique_ptr<Eye> eye_;
  /// For its panes.
  Shot shot_;
  render::Target target_;
  Panes panes_{device_};
  BodyKind body_;
  std::unique_ptr<render::Renderer> renderer_;
  std::deque<InFlight> in_flight_;
  std::optional<WallClock::time_point> last_begun_;
  glm::ivec2 last_size_ = picture_size(display_);
  /// How long after it begins a frame is shown.
  RunTime lead_{0};
  world::Footings footings_;
  Report report_;
};

}  // namespace earthrise::runtime

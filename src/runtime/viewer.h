#pragma once

#include <atomic>
#include <deque>

#include "link/intake.h"
#include "runtime/eye.h"
#include "runtime/governor.h"
#include "runtime/profile.h"
#include "runtime/report.h"
#include "runtime/sitting.h"
#include "world/footings.h"

namespace earthrise::runtime {

class Follower;
class Hub;
class Lead;
class Outlets;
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
  /// Told of each frame; may be empty.
  std::function<void(const Report&)> on_frame{};
};

/// What one frame cost.
struct FrameCost {
  /// Of the frame thread alone.
  double cpu_ms = 0;
};

/// Whether a Viewer could open a window.
[[nodiscard]] bool can_open_window();

/// The live image generator: listeners and a world, a replay, or a cluster's leader to follow; an eye; and
/// its outlets. For the main thread.
class Viewer {
 public:
  /// Throws InputError. `log` must outlive this.
  Viewer(const Setup& setup, bool headless, Log& log);
  ~Viewer();

  /// Draws the world as it is now. Nothing if none can be shown, or a node has none to show.
  std::optional<FrameCost> frame();
  /// Draws frames until the time is up, the window is closed or `stop` is set. Says "ready" after the first.
  /// Throws InputError after any message from the validation layer.
  void run(const Pace& pace, const std::atomic<bool>& stop);

  [[nodiscard]] link::Status links() const;
  /// Whether `run` has ended so that the scene is opened anew; and where the eye then is, if it follows
  /// nothing.
  [[nodiscard]] bool must_reopen() const;
  [[nodiscard]] std::optional<CameraPlace> own_place() const;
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
  /// Each of these finds the frame's world, eye and times. The first leaves what the frame owes in `input_`.
  [[nodiscard]] Sitting take_live(const UserInput& input, double dt);
  [[nodiscard]] Sitting take_replay(const UserInput& input, double dt);
  [[nodiscard]] std::optional<Sitting> take_from_leader(double dt);
  [[nodiscard]] Sitting sitting_of(Moment moment) const;
  void draw(const Sitting& sitting);
  /// With the other machines of a cluster.
  void swap_together();
  void end_frame(double dt);
  void lap(std::string_view name);
  void say_ready();
  void load_view(const std::function<bool()>& keep_going);
  /// Waits for all but the last `leave` frames in flight, or until the deadline.
  void finish_frames(size_t leave, std::optional<WallClock::time_point> deadline = {});

  Log& log_;
  Setup setup_;
  /// Null unless it leads. It outlives the hub, whose world feeds it.
  std::unique_ptr<Lead> leading_;
  /// Null in a replay, and in a node.
  std::unique_ptr<Hub> hub_;
  std::shared_ptr<Take> take_;
  /// Null while it shows the hub's shared world, and in a node.
  std::unique_ptr<Player> player_;
  std::unique_ptr<Follower> follower_;
  /// Null in a leader that draws nothing.
  std::unique_ptr<Outlets> outlets_;
  std::unique_ptr<Eye> eye_;
  command::Pattern pattern_;
  link::FrameInput input_;
  bool has_picture_ = false;
  std::deque<InFlight> in_flight_;
  std::optional<WallClock::time_point> last_begun_;
  /// How long after it begins a frame is shown.
  RunTime lead_{0};
  world::Footings footings_;
  Report report_;
  std::optional<Governor> governor_;
  std::optional<Profile> profile_;
};

}  // namespace earthrise::runtime

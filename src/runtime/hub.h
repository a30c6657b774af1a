#pragma once

#include "link/intake.h"
#include "runtime/backstage.h"
#include "runtime/take.h"

namespace earthrise::link::native {
class Server;
}

namespace earthrise::runtime {

/// All of a live run but its picture: the shared world with its listeners and its recording, and native
/// clients with their takes. `obey`, `tick` and `finish` are for one thread, and the rest for any.
class Hub {
 public:
  /// Binds the listeners. Throws InputError. `log` must outlive this, and this all snapshots of its worlds.
  /// Any `journal` is kept of the shared world.
  Hub(const Setup& setup, Log& log, const world::World::Journal& journal = {});
  ~Hub();

  /// Makes the shared world's recording, and takes clients; until then a failure has touched no file. Throws
  /// InputError.
  void start(bool is_watched);
  /// Ends all clients and recordings.
  void finish();

  [[nodiscard]] link::Intake& intake() { return intake_; }
  /// Of the client that came last. Null if that uses the shared world, or there has been none.
  [[nodiscard]] std::shared_ptr<Take> take() const;
  void note_hour(RunTime time, Utc hour);
  /// What the user has done goes to the world that is shown, and to its clients and scripts.
  void obey(const world::Deeds& deeds);
  /// Once for each frame. It never waits, but for the first.
  void tick();
  [[nodiscard]] bool must_reopen() const { return backstage_ ? backstage_->must_reopen() : must_reopen_; }

  [[nodiscard]] link::Status status() const;
  /// Whether a client has come, and none is left.
  [[nodiscard]] bool has_served() const;

 private:
  [[nodiscard]] world::World open_shared_world(const world::World::Journal& journal);
  [[nodiscard]] std::shared_ptr<link::native::Stage> open_stage(link::native::Mode mode,
                                                                const std::vector<command::Command>& terrain);
  [[nodiscard]] std::shared_ptr<Take> open_take(link::native::Mode mode,
                                                const std::vector<command::Command>& terrain);
  void start_recording();
  void note_reload(const std::vector<command::Command>& changes);
  void announce(const world::Happening& happening);
  /// The user's, and then the same with -2, -3...
  [[nodiscard]] std::filesystem::path next_recording();

  Setup setup_;
  /// The worlds' log, whose lines go to clients too.
  Log relay_;
  std::atomic<link::native::Server*> listening_ = nullptr;
  /// Before the worlds, which may hold its files.
  std::unique_ptr<link::native::Server> server_;
  /// Null unless it records. It outlives the world that feeds it.
  std::unique_ptr<record::Recorder> recorder_;
  std::atomic<bool> is_recording_ = false;
  int recordings_ = 0;
  /// Absent unless there may be takes.
  std::optional<world::World> opening_;
  link::Intake intake_;
  bool is_watched_ = false;
  bool must_reopen_ = false;
  mutable std::mutex mutex_;
  std::shared_ptr<Take> take_;
  /// What has changed in the scene's files since `opening_`.
  world::Deeds reloaded_;
  /// Of the shared world, until the run is over.
  std::unique_ptr<Backstage> backstage_;
};

/// What the line that says "ready" ends with.
[[nodiscard]] std::string listening_on(const link::Status& status);

}  // namespace earthrise::runtime

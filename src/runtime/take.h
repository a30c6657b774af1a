#pragma once

#include <atomic>

#include "core/work_queue.h"
#include "link/native/stage.h"
#include "record/recorder.h"
#include "record/recording.h"
#include "runtime/stagehand.h"

namespace earthrise::runtime {

/// One client's run, in a world of its own. All that it says goes into a recording under its simulation time,
/// and a viewer shows it only by playing that. So what it is told never depends on what is drawn. The Stage's
/// functions are for the server's thread, and the others for any.
class Take : public link::native::Stage, public std::enable_shared_from_this<Take> {
 public:
  /// `opening` is fresh from the setup's scene. It records to the setup's file, if that names one. Throws
  /// InputError. `log` must outlive this.
  Take(Setup setup, world::World opening, link::native::Mode mode,
       std::function<void(const world::Happening&)> announce, Log& log);
  ~Take() override;

  void with_world(const std::function<void(world::World&, RunTime)>& action) override;
  void set_time(RunTime time) override;
  void publish() override;
  [[nodiscard]] bool is_drawn() const override { return !is_watched_ || drawn_ >= head().revision; }
  [[nodiscard]] std::future<void> save(const std::filesystem::path& file,
                                       const std::optional<link::native::VideoWish>& video) override;
  void require_whole() override;
  void end() override;

  /// How far it has come.
  struct Head {
    /// Rises with each change, from 1.
    uint64_t revision = 1;
    RunTime time{0};
    std::optional<model::Box> extent;
    bool has_ended = false;
  };
  [[nodiscard]] Head head() const;
  /// The wall clock or the viewer paces it, so its head is what to show.
  [[nodiscard]] bool is_paced() const { return mode_ != link::native::Mode::keep; }

  /// For a Timeline.
  [[nodiscard]] Setup setup_to_play();
  [[nodiscard]] const world::World& opening() const { return opening_; }
  /// Runs `reader` while the recording holds all up to `time`, and returns the head that it is sure to hold.
  Head read(RunTime time, const std::function<void()>& reader);

  /// The client's next request finds them done, at its time.
  void offer(const world::Deeds& deeds);

  void set_watched(bool is_watched) { is_watched_ = is_watched; }
  void note_drawn(uint64_t revision) { drawn_ = std::max(drawn_.load(), revision); }

 private:
  void take_offers();
  void raise_head();
  void make_video(const std::filesystem::path& file, const link::native::VideoWish& video);
  void copy_to(const std::filesystem::path& file);

  Setup setup_;
  link::native::Mode mode_;
  Log& log_;
  ScratchFolder scratch_;
  std::filesystem::path file_;
  WallClock::time_point begun_ = WallClock::now();
  std::atomic<RunTime> time_{};
  record::Recorder recorder_;
  world::World opening_;
  world::World world_;
  /// It works after each step that comes a frame or more after its last.
  Stagehand hand_;
  std::optional<RunTime> worked_;
  std::function<void(const world::Happening&)> announce_;
  std::mutex offering_;
  std::vector<command::Command> offers_;

  mutable std::mutex head_mutex_;
  Head head_;
  /// Guards these two.
  std::mutex reading_;
  std::shared_ptr<record::Recording> recording_;
  Head read_head_{0};

  std::atomic<bool> is_watched_ = false;
  std::atomic<uint64_t> drawn_ = 0;
  std::atomic<bool> is_dropped_ = false;
  std::mutex saving_;
  WorkQueue saver_{1};
};

/// How a run of this setup begins, in this world.
[[nodiscard]] record::Opening opening_of(const Setup& setup, const world::Snapshot& world);

}  // namespace earthrise::runtime

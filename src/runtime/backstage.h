#pragma once

#include <condition_variable>

#include "runtime/editing/scene_watch.h"

namespace earthrise::runtime {

/// Has a live world's Stagehand work, and its scene follow its files, on a thread that no frame waits for.
/// Safe from any thread.
class Backstage {
 public:
  using Announce = std::function<void(const world::Happening&)>;

  /// `log` and all that the functions use must outlive this.
  Backstage(const Setup& setup, WithWorld with_world, Announce announce, SceneWatch::OnChange on_change,
            Log& log);

  /// Asks for one more frame's work. The first is done before this returns, so that the first picture has it.
  /// A world that is not in use only follows its files.
  void tick(bool is_in_use);
  void hear(const world::Happening& happening) { hand_.hear(happening); }
  [[nodiscard]] bool must_reopen() const { return must_reopen_; }

 private:
  void work(bool has_frame);

  WithWorld with_world_;
  Announce announce_;
  Log& log_;
  Stagehand hand_;
  SceneWatch watch_;
  std::atomic<bool> must_reopen_ = false;
  std::atomic<bool> is_in_use_ = false;
  std::mutex mutex_;
  std::condition_variable_any ticked_;
  bool is_due_ = false;
  std::jthread thread_;
};

}  // namespace earthrise::runtime

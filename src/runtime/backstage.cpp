#include "runtime/backstage.h"

#include "core/error.h"

namespace earthrise::runtime {

Backstage::Backstage(const Setup& setup, WithWorld with_world, Announce announce,
                     SceneWatch::OnChange on_change, Log& log)
    : with_world_(std::move(with_world)),
      announce_(std::move(announce)),
      log_(log),
      hand_(setup.scene.settings, true, log),
      watch_(setup, std::move(on_change), log) {}

void Backstage::tick(bool is_in_use) {
  const std::scoped_lock lock(mutex_);
  is_in_use_ = is_in_use;
  is_due_ = thread_.joinable();
  ticked_.notify_one();
  if (thread_.joinable()) return;
  work(true);
  thread_ = std::jthread([this](const std::stop_token& stop) {
    // The terrain warning and the scene's files are watched however slowly frames come.
    for (std::unique_lock own(mutex_); !stop.stop_requested(); own.lock()) {
      ticked_.wait_for(own, stop, Stagehand::between_looks / 2, [this] { return is_due_; });
      const bool has_frame = std::exchange(is_due_, false);
      own.unlock();
      if (!stop.stop_requested()) work(has_frame);
    }
  });
}

void Backstage::work(bool has_frame) {
  try {
    if (!must_reopen_) must_reopen_ = watch_.follow(with_world_);
    if (!is_in_use_) return;
    for (const world::Happening& alert : hand_.work(with_world_, has_frame)) announce_(alert);
  } catch (const InputError& error) {
    log_.warn_once(error.what(), error.what());
  }
}

}  // namespace earthrise::runtime

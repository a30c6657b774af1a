#include "record/replay.h"

#include <algorithm>
#include <utility>

#include "core/error.h"

namespace earthrise::record {

Replay::Replay(std::shared_ptr<const Recording> recording, world::World world, Log& log)
    : recording_(std::move(recording)),
      world_(std::move(world)),
      log_(log),
      opening_state_(world_.save()),
      marks_(1) {}

bool Replay::seek(RunTime time, const std::function<bool()>& keep_going) {
  const std::vector<Mark>& all = recording_->marks();
  marks_.insert(marks_.end(), all.begin() + std::exchange(marks_taken_, std::ssize(all)), all.end());
  go_to_snapshot_before(std::max(time, RunTime(0)));
  for (;; ++next_) {
    if (next_ == ahead_.size()) {
      if (keep_going && !keep_going()) return false;
      ahead_ = recording_->commands_after(reached_.number);
      next_ = 0;
    }
    if (ahead_.empty() || ahead_[next_].time > time) return true;
    apply(ahead_[next_]);
  }
}

void Replay::go_to_snapshot_before(RunTime time) {
  while (true) {
    const auto mark = std::ranges::upper_bound(marks_, time, {}, &Mark::time) - 1;
    if (mark->number == base_ && reached_.time <= time) return;
    if (restore(*mark)) {
      base_ = mark->number;
      reached_ = *mark;
      ahead_.clear();
      next_ = 0;
      return;
    }
    marks_.erase(mark);
  }
}

bool Replay::restore(const Mark& mark) {
  if (mark.number == 0) {
    world_.restore(opening_state_);
    return true;
  }
  const std::optional<std::string> state = recording_->snapshot_at(mark);
  if (!state) return false;
  try {
    world_.restore(*state, [&](const std::string& name) { return recording_->locate(name); });
    return true;
  } catch (const InputError& error) {
    log_.warn_once("unusable snapshot", fmt::format("the snapshot at {:.1f} s is passed over: {}",
                                                    to_seconds(mark.time), error.what()));
    return false;
  }
}

void Replay::apply(const Logged& logged) {
  reached_ = {logged.number, logged.time};
  try {
    world_.apply(logged.command, logged.time);
    // What the next command does must not depend on whether this one's model was loaded already.
    world_.wait_for_models();
  } catch (const InputError& error) {
    log_.warn_once(error.what(), fmt::format("the command at {:.3f} s is skipped: {}",
                                             to_seconds(logged.time), error.what()));
  }
}

}  // namespace earthrise::record

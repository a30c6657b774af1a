#pragma once

#include <fmt/core.h>

#include <map>
#include <optional>
#include <utility>

#include "core/futures.h"
#include "core/log.h"
#include "core/work_queue.h"

namespace earthrise::bounce {

/// Of one frame's questions.
struct Backlog {
  /// Those whose answer is not the final one; and of those, the ones that had none at all.
  int stale = 0;
  int absent = 0;
};

/// Has workers answer questions, and keeps the last answer for each asker. An answer depends on its question
/// alone, so once nothing is stale, nothing depends on what was asked before. For one thread, which it never
/// makes wait. Each frame: any `ask`, and then `end_frame`.
template <class Question, class Answer>
class Errands {
 public:
  /// `workers` must be destroyed before this. If the work throws, that is logged and the answer is an empty
  /// one.
  Errands(WorkQueue& workers, Log& log, std::function<Answer(const Question&)> work)
      : workers_(workers), log_(log), work_(std::move(work)) {}

  /// The newest answer for `who`, which is any number that names the asker from frame to frame; null until
  /// there is one. It lasts for the frame, in which only an asker's first question counts.
  [[nodiscard]] const Answer* ask(uint64_t who, Question question) {
    Errand& errand = errands_[who];
    if (std::exchange(errand.frame, frame_) != frame_) renew(errand, std::move(question));
    return errand.answer ? &*errand.answer : nullptr;
  }

  Backlog end_frame() {
    constexpr uint64_t frames_kept = 600;
    ++frame_;
    std::erase_if(errands_, [&](const auto& item) { return frame_ - item.second.frame > frames_kept; });
    return std::exchange(backlog_, {});
  }

  /// For settling offline: until the last frame's work is done, or until `deadline`.
  void wait(std::chrono::steady_clock::time_point deadline) const {
    for (const auto& [who, errand] : errands_) {
      if (errand.coming.valid() && errand.frame + 1 == frame_) errand.coming.wait_until(deadline);
    }
  }

 private:
  struct Errand {
    uint64_t frame = 0;
    /// The last that was given to the workers.
    std::shared_ptr<const Question> question;
    std::future<Answer> coming;
    std::optional<Answer> answer;
  };

  void renew(Errand& errand, Question question) {
    if (may_take(errand.coming, false)) errand.answer = errand.coming.get();
    if (!errand.coming.valid() && !(errand.question && *errand.question == question)) {
      errand.question = std::make_shared<const Question>(std::move(question));
      errand.coming = workers_.add([this, asked = errand.question] { return answer_to(*asked); });
    }
    backlog_.stale += errand.coming.valid() ? 1 : 0;
    backlog_.absent += errand.answer ? 0 : 1;
  }

  Answer answer_to(const Question& question) const {
    try {
      return work_(question);
    } catch (const std::exception& error) {
      log_.warn_once(error.what(), fmt::format("some bounced light is left out: {}", error.what()));
      return {};
    }
  }

  WorkQueue& workers_;
  Log& log_;
  std::function<Answer(const Question&)> work_;
  uint64_t frame_ = 1;
  std::map<uint64_t, Errand> errands_;
  Backlog backlog_;
};

}  // namespace earthrise::bounce

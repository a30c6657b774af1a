#pragma once

#include <sys/resource.h>
#include <unistd.h>

#include <condition_variable>
#include <set>
#include <thread>
#include <utility>

#include "terrain/shadows/relief.h"

namespace earthrise::terrain {

/// Threads that turn questions about a relief into answers, in the order asked. Both have a member `key`, and
/// only one question with a key is worked on at a time. Its methods are for one thread, and never wait.
template <class Question, class Answer>
class BackgroundJobs {
 public:
  using Work = std::function<Answer(ReliefReader&, const Question&)>;

  /// `delivered` is called on a worker whenever there is more to collect.
  BackgroundJobs(Relief& relief, unsigned threads, int niceness, Work work, std::function<void()> delivered)
      : work_(std::move(work)), delivered_(std::move(delivered)) {
    for (unsigned i = 0; i < threads; ++i) {
      threads_.emplace_back([&relief, niceness, this](const std::stop_token& stop) {
        setpriority(PRIO_PROCESS, gettid(), getpriority(PRIO_PROCESS, 0) + niceness);
        ReliefReader reader(relief, stop);
        serve(reader, stop);
      });
    }
  }

  /// Replaces all that was asked and is not yet begun.
  void ask(std::vector<Question> questions) {
    std::ranges::reverse(questions);
    {
      const std::scoped_lock lock(mutex_);
      std::erase_if(questions, [&](const Question& question) { return begun_.contains(question.key); });
      last_first_.swap(questions);
      if (last_first_.empty()) return;
    }
    asked_.notify_all();
  }

  /// Rethrows what a worker threw.
  [[nodiscard]] std::vector<Answer> collect() {
    const std::scoped_lock lock(mutex_);
    if (failure_) std::rethrow_exception(failure_);
    for (const Answer& answer : ready_) begun_.erase(answer.key);
    return std::exchange(ready_, {});
  }

 private:
  void serve(ReliefReader& reader, const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (asked_.wait(lock, stop, [&] { return !last_first_.empty(); }) && !stop.stop_requested()) {
      const Question question = last_first_.back();
      last_first_.pop_back();
      if (!begun_.insert(question.key).second) continue;
      lock.unlock();
      try {
        Answer answer = work_(reader, question);
        lock.lock();
        ready_.push_back(std::move(answer));
      } catch (const Stopped&) {
        return;
      } catch (...) {
        lock.lock();
        failure_ = std::current_exception();
      }
      delivered_();
    }
  }

  Work work_;
  std::function<void()> delivered_;
  std::mutex mutex_;
  std::condition_variable_any asked_;
  std::vector<Question> last_first_;
  /// Being worked on, or answered and not yet collected.
  std::set<decltype(Question::key)> begun_;
  std::vector<Answer> ready_;
  std::exception_ptr failure_;
  std::vector<std::jthread> threads_;
};

}  // namespace earthrise::terrain

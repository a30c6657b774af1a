#pragma once

#include <atomic>
#include <functional>

#include "core/stopped.h"

namespace earthrise {

/// Shares out numbered jobs among threads.
class Crew {
 public:
  /// With 0 threads, one for each core. `stop` must outlive this.
  Crew(unsigned threads, const std::atomic<bool>& stop);

  /// Does each job below `count`, and meanwhile tells `on_done` of 1, 2 and so on, on the calling thread.
  /// Throws Stopped once `stop` is set, and whatever a job throws.
  void share(size_t count, const std::function<void(size_t)>& job,
             const std::function<void(size_t)>& on_done = {}) const;
  [[nodiscard]] unsigned threads() const { return threads_; }
  [[nodiscard]] const std::atomic<bool>& stop() const { return stop_; }
  [[nodiscard]] bool is_stopped() const { return stop_; }

 private:
  unsigned threads_;
  const std::atomic<bool>& stop_;
};

}  // namespace earthrise

#include "core/crew.h"

#include <future>
#include <thread>
#include <vector>

namespace earthrise {

Crew::Crew(unsigned threads, const std::atomic<bool>& stop)
    : threads_(threads > 0 ? threads : std::max(std::thread::hardware_concurrency(), 1U)), stop_(stop) {}

void Crew::share(size_t count, const std::function<void(size_t)>& job,
                 const std::function<void(size_t)>& on_done) const {
  std::atomic<size_t> taken = 0;
  std::atomic<size_t> done = 0;
  const auto work = [&] {
    try {
      for (size_t n = taken++; n < count && !stop_; n = taken++, ++done) job(n);
    } catch (...) {
      taken = count;
      throw;
    }
  };
  std::vector<std::future<void>> workers(std::min<size_t>(threads_, count));
  for (std::future<void>& worker : workers) worker = std::async(std::launch::async, work);
  size_t told = 0;
  for (std::future<void>& worker : workers) {
    for (bool has_ended = false; !has_ended;) {
      has_ended = worker.wait_for(std::chrono::milliseconds(100)) == std::future_status::ready;
      while (on_done && !stop_ && told < done) on_done(++told);
    }
    worker.get();
  }
  if (stop_) throw Stopped();
}

}  // namespace earthrise

#include "bench/measure.h"

#include <algorithm>
#include <cmath>
#include <ctime>
#include <fstream>
#include <thread>

namespace earthrise::bench {
namespace {

double clock_ms(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return 1e3 * static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_nsec);
}

}  // namespace

double elapsed_ms(WallClock::time_point since) { return 1000 * to_seconds(WallClock::now() - since); }

double thread_cpu_ms() { return clock_ms(CLOCK_THREAD_CPUTIME_ID); }

double thread_queued_ms() {
  double running_ns = 0;
  double queued_ns = 0;
  std::ifstream("/proc/thread-self/schedstat") >> running_ns >> queued_ns;
  return 1e-6 * queued_ns;
}

double process_cpu_ms() { return clock_ms(CLOCK_PROCESS_CPUTIME_ID); }

void wait_until_idle() {
  for (double before = -INFINITY; process_cpu_ms() - before > 1;) {
    before = process_cpu_ms();
    std::this_thread::sleep_for(std::chrono::milliseconds(30));
  }
}

double quantile(std::vector<double> values, double share) {
  std::ranges::sort(values);
  return values.at(static_cast<size_t>(std::ceil(share * static_cast<double>(values.size()))) - 1);
}

}  // namespace earthrise::bench

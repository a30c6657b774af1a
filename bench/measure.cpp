#include "bench/measure.h"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <thread>

namespace earthrise::bench {

double elapsed_ms(WallClock::time_point since) { return 1000 * to_seconds(WallClock::now() - since); }

double thread_queued_ms() {
  double running_ns = 0;
  double queued_ns = 0;
  std::ifstream("/proc/thread-self/schedstat") >> running_ns >> queued_ns;
  return 1e-6 * queued_ns;
}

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

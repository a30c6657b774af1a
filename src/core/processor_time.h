#pragma once

#include <ctime>

namespace earthrise {

/// The processor time that a clock has counted.
[[nodiscard]] inline double cpu_ms_of(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return 1e3 * static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_nsec);
}

/// By the calling thread.
[[nodiscard]] inline double thread_cpu_ms() { return cpu_ms_of(CLOCK_THREAD_CPUTIME_ID); }

/// By all threads.
[[nodiscard]] inline double process_cpu_ms() { return cpu_ms_of(CLOCK_PROCESS_CPUTIME_ID); }

}  // namespace earthrise

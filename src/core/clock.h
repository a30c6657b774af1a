#pragma once

#include <chrono>

namespace earthrise {

/// Paces frames and measures latency; never decides what a picture shows.
using WallClock = std::chrono::steady_clock;

/// Time since the run began. It stamps commands, and never goes backwards.
using RunTime = std::chrono::nanoseconds;

template <class Rep, class Period>
[[nodiscard]] constexpr double to_seconds(std::chrono::duration<Rep, Period> span) {
  return std::chrono::duration<double>(span).count();
}

[[nodiscard]] constexpr RunTime from_seconds(double seconds) {
  return std::chrono::round<RunTime>(std::chrono::duration<double>(seconds));
}

}  // namespace earthrise

#pragma once

#include <vector>

#include "core/clock.h"
#include "core/processor_time.h"

namespace earthrise::bench {

[[nodiscard]] double elapsed_ms(WallClock::time_point since);

/// How long the calling thread has been ready to run with no core free.
[[nodiscard]] double thread_queued_ms();

/// Returns once no thread of this process is working.
void wait_until_idle();

/// What this share of the values do not exceed. There must be some.
[[nodiscard]] double quantile(std::vector<double> values, double share);

}  // namespace earthrise::bench

#pragma once

#include <functional>
#include <span>

#include "sky/spice/kernel_set.h"

namespace earthrise::sky {

/// The times at which kernels can answer a question.
struct Coverage {
  /// First and last ephemeris times, in order.
  std::vector<std::pair<double, double>> spans;
  /// The first sign of damage that was met; empty if none was.
  std::string damage;
};

/// Asks once between each two ends of segments, so it holds for any chain of centres and frames.
[[nodiscard]] Coverage find_coverage(std::span<const Segment> segments,
                                     const std::function<KernelAnswer<void>(double time)>& ask);

/// "2000-01-01T00:00:00Z to 2031-01-01T00:00:00Z and ...", cut short if there are many spans.
[[nodiscard]] std::string describe(const Coverage& coverage, const KernelSet& kernels);

}  // namespace earthrise::sky

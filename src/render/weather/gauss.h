#pragma once

#include <algorithm>
#include <cmath>

namespace earthrise::render {

/// The value that a share of normal numbers lie under, by Tukey's lambda distribution; within 0.02 for most
/// shares.
[[nodiscard]] inline double gauss_quantile(double share) {
  share = std::clamp(share, 0.0, 1.0);
  return 4.91 * (std::pow(share, 0.14) - std::pow(1 - share, 0.14));
}

}  // namespace earthrise::render

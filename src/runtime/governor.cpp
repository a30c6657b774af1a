#include "runtime/governor.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace earthrise::runtime {

double fineness_of(int coarseness) {
  return std::exp2(-0.25 * std::clamp(coarseness, 0, Governor::coarsest));
}

void Governor::note(double frame_ms) {
  // It gives way quickly, though not for one slow frame, and comes back only once there is room to spare.
  constexpr size_t to_lower = 5;
  constexpr size_t to_raise = 30;
  constexpr double spare = 0.1;
  const auto quantile_of_last = [&](size_t count, double share) {
    std::vector<double> last(recent_ms_.end() - static_cast<ptrdiff_t>(count), recent_ms_.end());
    std::ranges::sort(last);
    return last[static_cast<size_t>(share * static_cast<double>(count))];
  };
  if (recent_ms_.size() == to_raise) recent_ms_.erase(recent_ms_.begin());
  recent_ms_.push_back(frame_ms);
  if (recent_ms_.size() < to_lower) return;
  int steps = 0;
  if (const double usual = quantile_of_last(to_lower, 0.5); usual > period_ms_) {
    steps = static_cast<int>(std::ceil(2 * std::log2(usual / period_ms_)));
  } else if (recent_ms_.size() == to_raise &&
             quantile_of_last(to_raise, 0.9) * std::numbers::sqrt2 < (1 - spare) * period_ms_) {
    steps = -1;
  }
  const int next = std::clamp(coarseness_ + steps, 0, coarsest);
  if (next != coarseness_) recent_ms_.clear();
  coarseness_ = next;
}

}  // namespace earthrise::runtime

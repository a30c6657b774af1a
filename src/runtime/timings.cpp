#include "runtime/timings.h"

#include <algorithm>
#include <cmath>

namespace earthrise::runtime {
namespace {

constexpr double shortest_ms = 0.001;
constexpr double bin_ratio = 1.01;

}  // namespace

void Timings::add(double milliseconds) {
  const double bin = std::log(std::max(milliseconds / shortest_ms, 1.0)) / std::log(bin_ratio);
  ++bins_[std::min(static_cast<size_t>(bin), bins_.size() - 1)];
  ++count_;
  max_ = std::max(max_, milliseconds);
}

double Timings::quantile(double share) const {
  uint64_t below = 0;
  for (size_t bin = 0; bin < bins_.size(); ++bin) {
    below += bins_[bin];
    if (below > 0 && static_cast<double>(below) >= share * static_cast<double>(count_)) {
      return std::min(max_, shortest_ms * std::pow(bin_ratio, static_cast<double>(bin) + 1));
    }
  }
  return 0;
}

}  // namespace earthrise::runtime

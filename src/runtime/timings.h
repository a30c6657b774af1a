#pragma once

#include <array>
#include <cstdint>

namespace earthrise::runtime {

/// The spread of any number of durations, in fixed memory, to within 1%.
class Timings {
 public:
  void add(double milliseconds);

  [[nodiscard]] uint64_t count() const { return count_; }
  [[nodiscard]] double max() const { return max_; }
  /// What this share of them did not exceed; 0 if there are none.
  [[nodiscard]] double quantile(double share) const;

 private:
  std::array<uint64_t, 2200> bins_{};
  uint64_t count_ = 0;
  double max_ = 0;
};

}  // namespace earthrise::runtime

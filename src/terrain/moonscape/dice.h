#pragma once

#include <cmath>
#include <cstdint>

namespace earthrise::terrain {

/// Numbers that follow from a seed alone, on any machine: Steele, Lea and Flood's SplitMix64.
class Dice {
 public:
  explicit Dice(uint64_t seed) : state_(seed) {}

  uint64_t bits() {
    uint64_t mixed = state_ += 0x9e3779b97f4a7c15;
    mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111eb;
    return mixed ^ mixed >> 31;
  }
  /// From 0 up to 1.
  double share() { return static_cast<double>(static_cast<int64_t>(bits() >> 11)) * 0x1p-53; }
  /// From -1 up to 1.
  double swing() { return 2 * share() - 1; }
  /// Poisson's, for a mean under 700.
  int count(double mean) {
    double left = share();
    if (left < 1 - mean) return 0;
    int count = 0;
    for (double chance = std::exp(-mean); (left -= chance) > 0 && chance > 0;) chance *= mean / ++count;
    return count;
  }

 private:
  uint64_t state_;
};

}  // namespace earthrise::terrain

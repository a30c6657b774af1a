#include "runtime/governor.h"

#include <gtest/gtest.h>

namespace earthrise::runtime {
namespace {
namespace governing {

/// Frames cost 3 ms, and so many more at full resolution. Returns how many were late, and how often it
/// changed.
std::pair<int, int> draw(Governor& governor, int frames, double pixels_ms) {
  std::pair counts(0, 0);
  for (int n = 0; n < frames; ++n) {
    const int before = governor.coarseness();
    const double ms = 3 + pixels_ms * fineness_of(before) * fineness_of(before);
    governor.note(ms);
    counts.first += ms > 20 ? 1 : 0;
    counts.second += governor.coarseness() != before ? 1 : 0;
  }
  return counts;
}

TEST(Governor, SoonHoldsTheRateAtAnyLoadThatCanBeHeldAndDoesNotHunt) {
  for (int load = 18; load < 260; ++load) {
    Governor governor(50);
    EXPECT_LE(draw(governor, 300, load).first, 20) << load;
    EXPECT_EQ(draw(governor, 1000, load), std::pair(0, 0)) << load;
    // Two steps finer, it would be late.
    EXPECT_GT(3 + 2 * load * fineness_of(governor.coarseness()) * fineness_of(governor.coarseness()), 20)
        << load;
  }
}

TEST(Governor, IgnoresAHitchStopsAtAQuarterAndComesBack) {
  Governor governor(50);
  draw(governor, 10, 5);
  draw(governor, 2, 900);
  EXPECT_EQ(draw(governor, 10, 5).second + governor.coarseness(), 0);
  draw(governor, 50, 900);
  EXPECT_EQ(fineness_of(governor.coarseness()), 0.25);
  draw(governor, 300, 5);
  EXPECT_EQ(governor.coarseness(), 0);
}

}  // namespace governing
}  // namespace
}  // namespace earthrise::runtime

#include "terrain/surface/place_finder.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

namespace earthrise::terrain {
namespace {

TEST(PlaceFinder, FindsEveryPlaceInASmallCapAndFewOthers) {
  const Patch patch = patch_of_tile({2, 5, 11, 20}, 0, 1.0 / 128, 129, 0);
  std::vector<uint32_t> all(patch.up.size());
  std::iota(all.begin(), all.end(), 0);
  PlaceFinder finder(patch, all);
  for (size_t middle = 0; middle < all.size(); middle += 997) {
    const Cap cap{patch.up[middle], patch.extent.angle / 30};
    const std::span<const uint32_t> found = finder.near(cap);
    for (const uint32_t place : all) {
      if (!cap.touches({patch.up[place], 0})) continue;
      ASSERT_TRUE(std::ranges::binary_search(found, place)) << place;
    }
    EXPECT_LT(found.size(), all.size() / 8);
  }
}

}  // namespace
}  // namespace earthrise::terrain

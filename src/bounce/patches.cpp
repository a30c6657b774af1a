#include "bounce/patches.h"

#include <algorithm>
#include <numeric>

#include "bounce/samples.h"

namespace earthrise::bounce {
namespace {
namespace grouping {

/// Three of its place, then three of its normal.
float trait_of(const Spark& spark, int trait, float turn) {
  return trait < 3 ? spark.position[trait] : turn * spark.normal[trait - 3];
}

/// Where a group is best cut in two: at the mean of the trait in which it varies most.
struct Cut {
  int trait = 0;
  double mean = 0;
  /// The weighted sum of squares, or 0 if it is to be left whole.
  double gain = 0;
};

Cut cut_of(std::span<const Spark> sparks, std::span<const uint32_t> group, float turn, float fine) {
  Cut best;
  for (int trait = 0; trait < 6; ++trait) {
    glm::dvec3 sums(0);
    for (const uint32_t index : group) {
      const double value = trait_of(sparks[index], trait, turn);
      sums += glm::dvec3(1, value, value * value) * double{sparks[index].weight};
    }
    const double gain = sums.z - sums.y * sums.y / sums.x;
    if (gain > best.gain && gain > sums.x * fine * fine + 1e-9 * sums.z)
      best = {trait, sums.y / sums.x, gain};
  }
  return best;
}

}  // namespace grouping
}  // namespace

Patch merged(std::span<const Spark> sparks) {
  Patch patch{.axis = glm::vec3(0)};
  float weight = 0;
  for (const Spark& spark : sparks) weight += spark.weight;
  if (!(weight > 0)) return {};
  for (const Spark& spark : sparks) {
    patch.position += spark.position * (spark.weight / weight);
    patch.axis += spark.normal * (spark.weight / weight);
    patch.candela += spark.lumens / pi;
  }
  if (!(glm::length(patch.axis) > 1e-3F)) return {};
  patch.axis = glm::normalize(patch.axis);
  // The mean square of the distance from a disc's middle is half the square of its radius.
  for (const Spark& spark : sparks) {
    const glm::vec3 aside = spark.position - patch.position;
    patch.radius += 2 * glm::dot(aside, aside) * (spark.weight / weight);
  }
  patch.radius = std::sqrt(patch.radius);
  return patch;
}

std::vector<std::vector<uint32_t>> groups_of(std::span<const Spark> sparks, size_t most, float turn,
                                             float fine) {
  using namespace grouping;
  std::vector<std::vector<uint32_t>> groups(1, std::vector<uint32_t>(sparks.size()));
  std::iota(groups[0].begin(), groups[0].end(), 0);
  std::vector<Cut> cuts{cut_of(sparks, groups[0], turn, fine)};
  while (groups.size() < most) {
    const size_t widest = std::ranges::max_element(cuts, {}, &Cut::gain) - cuts.begin();
    const Cut cut = cuts[widest];
    if (cut.gain == 0) break;
    const auto beyond = std::ranges::stable_partition(
        groups[widest], [&](uint32_t index) { return trait_of(sparks[index], cut.trait, turn) < cut.mean; });
    std::vector<uint32_t> other(beyond.begin(), beyond.end());
    groups[widest].resize(groups[widest].size() - other.size());
    cuts[widest] = cut_of(sparks, groups[widest], turn, fine);
    cuts.push_back(cut_of(sparks, other, turn, fine));
    groups.push_back(std::move(other));
  }
  return groups;
}

}  // namespace earthrise::bounce

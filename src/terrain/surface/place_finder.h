#pragma once

#include <span>

#include "terrain/surface/patch.h"

namespace earthrise::terrain {

/// Picks from a patch's places those that a small file may cover, so that a thousand files do not each try
/// them all.
class PlaceFinder {
 public:
  /// `places` count into the patch, in rising order. Both must outlive this.
  PlaceFinder(const Patch& patch, std::span<const uint32_t> places) : patch_(patch), places_(places) {}

  /// All of them that lie in the cap, and some others. They last until the next call.
  [[nodiscard]] std::span<const uint32_t> near(const Cap& cap);

 private:
  /// Neighbouring places, and a ball that holds their up directions.
  struct Run {
    std::span<const uint32_t> places;
    glm::dvec3 centre;
    double radius;
  };
  void make_runs();

  const Patch& patch_;
  std::span<const uint32_t> places_;
  std::vector<Run> runs_;
  std::vector<uint32_t> found_;
};

}  // namespace earthrise::terrain

#pragma once

#include <glm/glm.hpp>
#include <vector>

namespace earthrise::render {

/// Made-up weather for the Earth as the Moon sees it, the same on every run: a belt of storms at the equator,
/// clear subtropics, and cyclones in the westerlies. It takes some 200 ms to make.
class GlobeClouds {
 public:
  GlobeClouds();

  /// The share of the ground that is hidden. `place` goes from 0 to 1 across a map of the whole Earth, and
  /// `dryness` from 0 to 1 for a desert.
  [[nodiscard]] float cover(glm::vec2 place, float dryness) const;

 private:
  std::vector<float> moisture_;
};

}  // namespace earthrise::render

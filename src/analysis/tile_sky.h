#pragma once

#include "analysis/horizons.h"
#include "analysis/target.h"

namespace earthrise::analysis {

/// A target at one instant, as the posts of one tile see it.
struct Aim {
  /// In the tile's frame.
  glm::vec3 way;
  /// The horizons on either side of it, and how far it is from the first to the second.
  const float* before;
  const float* after;
  float part;
  /// Radii of its disc for each unit of the sine of elevation.
  float per_sine;
  float unhidden;
};

/// What a tile's posts see of the sky. Safe from any thread.
class TileSky {
 public:
  TileSky(const terrain::Ground& ground, const Georeference& map, glm::ivec2 corner, int side, double mast,
          int azimuths);

  [[nodiscard]] const Horizons& horizons() const { return horizons_; }
  /// At the tile's middle, in the planet frame.
  [[nodiscard]] const glm::dvec3& eye() const { return eye_; }
  /// It lasts as long as this does.
  [[nodiscard]] Aim aim_at(const Target& target, const Sight& sight) const;
  /// The share of the disc that each post sees, from the `first` on.
  void find_shares(const Aim& aim, size_t first, std::span<float> shares) const;

 private:
  Horizons horizons_;
  glm::dvec3 eye_{0};
  /// Each part of each post's up direction, in the tile's frame.
  std::array<std::vector<float>, 3> ups_;
};

}  // namespace earthrise::analysis

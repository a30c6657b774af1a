#include "analysis/tile_sky.h"

#include "analysis/wide.h"

namespace earthrise::analysis {
namespace {
namespace aiming {

/// The segment of a disc is a series in its height, here good to 0.0001.
EARTHRISE_WIDE void find_shares(const Aim aim, const float* x, const float* y, const float* z, size_t count,
                                float* __restrict shares) {
  for (size_t i = 0; i < count; ++i) {
    const float skyline = aim.before[i] + aim.part * (aim.after[i] - aim.before[i]);
    const float radii = ((x[i] * aim.way.x + y[i] * aim.way.y) + (z[i] * aim.way.z - skyline)) * aim.per_sine;
    const float height = std::max(1 - std::abs(radii), 0.0F);
    const float segment = height * std::sqrt(height) * (0.6002F - height * (0.0887F + height * 0.0115F));
    shares[i] = aim.unhidden * (radii > 0 ? 1 - segment : segment);
  }
}

}  // namespace aiming
}  // namespace

TileSky::TileSky(const terrain::Ground& ground, const Georeference& map, glm::ivec2 corner, int side,
                 double mast, int azimuths)
    : horizons_(horizons_of(ground, map, corner, side, mast, azimuths)) {
  const int margin = horizons_.margin;
  eye_ = to_planet(ground.planet().body(), horizons_.frame.axes[2],
                   horizons_.posts.heights.at(margin + side / 2, margin + side / 2) + mast);
  for (int n = 0; n < side * side; ++n) {
    const glm::vec3 up(horizons_.posts.ups.at(margin + n % side, margin + n / side) * horizons_.frame.axes);
    for (int axis = 0; axis < 3; ++axis) ups_[axis].push_back(up[axis]);
  }
}

Aim TileSky::aim_at(const Target& target, const Sight& sight) const {
  const glm::dvec3 way = glm::normalize(sight.position - eye_) * horizons_.frame.axes;
  const double place = (std::atan2(way.y, way.x) / (2 * std::numbers::pi) + 1) * horizons_.azimuths;
  const int before = static_cast<int>(place);
  return {
      way,
      horizons_.towards(before),
      horizons_.towards(before + 1),
      static_cast<float>(place - before),
      static_cast<float>(1 / (target.radius_from(sight, eye_) * std::max(std::hypot(way.x, way.y), 0.01))),
      static_cast<float>(target.unhidden_from(sight, eye_))};
}

void TileSky::find_shares(const Aim& aim, size_t first, std::span<float> shares) const {
  Aim moved = aim;
  moved.before += first;
  moved.after += first;
  aiming::find_shares(moved, &ups_[0][first], &ups_[1][first], &ups_[2][first], shares.size(), shares.data());
}

}  // namespace earthrise::analysis

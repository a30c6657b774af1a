#pragma once

#include <algorithm>

#include "terrain/raster/georeference.h"

namespace earthrise::terrain {

/// How much of the surroundings of a place a raster covers. Both shares are 1 well inside it, a half on its
/// edge and 0 well outside, so those of abutting rasters add up to 1 all across their joint.
struct Cover {
  /// Of one pixel around the place. This is also the sum of the bilinear weights that fall on the raster.
  float near = 0;
  /// Of the blend width around the place.
  float wide = 0;
};

/// The cover of a raster's whole rectangle.
class RectangleCover {
 public:
  explicit RectangleCover(const Georeference& place)
      : low_(-0.5), high_(glm::dvec2(place.size()) - 0.5), per_width_(0.5 / place.blend_width()) {
    constexpr double never = 1e18;
    if (place.wraps()) low_.x = -never, high_.x = never;
    if (place.ends_at_pole()[0]) low_.y = -never;
    if (place.ends_at_pole()[1]) high_.y = never;
  }

  [[nodiscard]] Cover at(glm::dvec2 pixel) const {
    if (std::isnan(pixel.x)) return {};
    const glm::dvec2 depth = glm::min(pixel - low_, high_ - pixel);
    const auto share = [&](double scale) {
      return static_cast<float>(std::clamp(0.5 + depth.x * scale, 0.0, 1.0) *
                                std::clamp(0.5 + depth.y * scale, 0.0, 1.0));
    };
    return {share(1), share(per_width_)};
  }

 private:
  glm::dvec2 low_;
  glm::dvec2 high_;
  double per_width_;
};

/// Rises from 0 on the edge, where `share` is a half, to 1 where the cover is whole.
[[nodiscard]] inline float inside_weight(float share) {
  return std::clamp(2.0002F * share - 1.0001F, 0.0F, 1.0F);
}

}  // namespace earthrise::terrain

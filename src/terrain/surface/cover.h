#pragma once

#include <algorithm>

#include "terrain/raster/georeference.h"

namespace earthrise::terrain {

/// How much of the surroundings of a place a raster covers. All shares are 1 well inside it, a half on its
/// edge and 0 well outside, so those of abutting rasters add up to 1 all across their joint.
struct Cover {
  /// Of one pixel around the place. This is also the sum of the bilinear weights that fall on the raster.
  float near = 0;
  /// Of the blend width around the place.
  float wide = 0;
  /// Of the widest blend around the place, so that it adds up between rasters of any size.
  float widest = 0;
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
    const glm::dvec2 before = pixel - low_;
    const glm::dvec2 after = high_ - pixel;
    if (std::min({before.x, before.y, after.x, after.y}) >= Georeference::widest_blend) return {1, 1, 1};
    const auto share = [&](double scale) {
      const glm::dvec2 inside = glm::clamp(before * scale, -0.5, 0.5) + glm::clamp(after * scale, -0.5, 0.5);
      return static_cast<float>(inside.x * inside.y);
    };
    return {share(1), share(per_width_), share(0.5 / Georeference::widest_blend)};
  }

 private:
  glm::dvec2 low_;
  glm::dvec2 high_;
  double per_width_;
};

/// Rises from 0 on the edge, where `share` is a half, to 1 where the cover is nearly whole: at a joint
/// between pixels of unlike sizes, the shares add up to a little less than 1.
[[nodiscard]] inline float inside_weight(float share) {
  constexpr float edge = 0.5001F;
  constexpr float nearly_whole = 0.8F;
  return std::clamp((share - edge) / (nearly_whole - edge), 0.0F, 1.0F);
}

/// As `inside_weight`, without creases.
[[nodiscard]] inline float smooth_inside_weight(float share) {
  const float weight = inside_weight(share);
  return weight * weight * (3 - 2 * weight);
}

}  // namespace earthrise::terrain

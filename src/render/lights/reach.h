#pragma once

#include "render/lights/local_light.h"

namespace earthrise::render {

/// Ranges from the eye, in metres.
struct RangeSpan {
  double nearest = 0;
  double farthest = 0;

  [[nodiscard]] bool empty() const { return farthest <= nearest; }
};

/// The rays from the eye whose unit vectors lie within `spread` of the unit vector `middle`.
struct RayBundle {
  glm::dvec3 middle;
  double spread;
};

/// The space that a light reaches: a ball, or the part of one that is inside a cone. Places are offsets from
/// the eye.
class LightReach {
 public:
  explicit LightReach(const LocalLight& light);

  /// Of a ball that holds it.
  [[nodiscard]] const glm::dvec3& centre() const { return centre_; }
  [[nodiscard]] double radius() const { return radius_; }

  /// Holds every range at which a ray of the bundle is inside it.
  [[nodiscard]] RangeSpan span_along(const RayBundle& rays) const;

 private:
  [[nodiscard]] RangeSpan clipped_to_cone(const RayBundle& rays, const RangeSpan& span) const;

  glm::dvec3 apex_;
  glm::dvec3 axis_;
  double range_;
  /// Of the cone's half angle. A beam as wide as a half space counts as a ball.
  double cosine_;
  double sine_;
  glm::dvec3 centre_;
  double radius_;
};

}  // namespace earthrise::render

#include "render/lights/reach.h"

#include <algorithm>
#include <array>
#include <cmath>

// At range t, every ray of a bundle is within t * spread of the middle one. So the middle ray is tested
// against the shape grown by that much, which is a quadratic in t for a ball and for a cone.
namespace earthrise::render {

LightReach::LightReach(const LocalLight& light)
    : apex_(light.offset),
      axis_(glm::normalize(glm::dvec3(light.axis))),
      range_(1 / std::sqrt(double{light.inverse_range_squared})),
      cosine_(std::max(1 - double{light.outer_chord} * light.outer_chord / 2, 0.0)),
      sine_(std::sqrt(1 - cosine_ * cosine_)),
      centre_(apex_),
      radius_(range_) {
  if (cosine_ == 0) return;
  const bool narrow = cosine_ > sine_;
  radius_ = narrow ? range_ / (2 * cosine_) : range_ * sine_;
  centre_ += axis_ * (narrow ? radius_ : range_ * cosine_);
}

RangeSpan LightReach::span_along(const RayBundle& rays) const {
  const double a = 1 - rays.spread * rays.spread;
  if (a < 0.01) return {std::max(glm::length(apex_) - range_, 0.0), glm::length(apex_) + range_};
  const double b = glm::dot(rays.middle, apex_) + range_ * rays.spread;
  const double discriminant = b * b - a * (glm::dot(apex_, apex_) - range_ * range_);
  if (discriminant <= 0) return {};
  const double root = std::sqrt(discriminant);
  const RangeSpan span{std::max((b - root) / a, 0.0), (b + root) / a};
  return cosine_ == 0 || span.empty() ? span : clipped_to_cone(rays, span);
}

RangeSpan LightReach::clipped_to_cone(const RayBundle& rays, const RangeSpan& span) const {
  // Inside means cosine * |aside + t * aside_rate| <= room + t * room_rate.
  const double along = -glm::dot(apex_, axis_);
  const double along_rate = glm::dot(rays.middle, axis_);
  const glm::dvec3 aside = cosine_ * (-apex_ - along * axis_);
  const glm::dvec3 aside_rate = cosine_ * (rays.middle - along_rate * axis_);
  const double room = sine_ * along;
  const double room_rate = sine_ * along_rate + rays.spread;

  const double a = glm::dot(aside_rate, aside_rate) - room_rate * room_rate;
  const double b = glm::dot(aside, aside_rate) - room * room_rate;
  const double c = glm::dot(aside, aside) - room * room;
  const double q = -(b + std::copysign(std::sqrt(std::max(b * b - a * c, 0.0)), b));
  const auto within_span = [&](double t) { return std::fmin(std::fmax(t, span.nearest), span.farthest); };
  const double one = within_span(q / a);
  const double other = within_span(c / q);

  // The ray enters and leaves only at these cuts.
  const std::array<double, 4> cuts{span.nearest, std::min(one, other), std::max(one, other), span.farthest};
  RangeSpan inside;
  for (size_t i = 0; i + 1 < cuts.size(); ++i) {
    const double t = (cuts[i] + cuts[i + 1]) / 2;
    if (cuts[i] == cuts[i + 1] || room + t * room_rate < 0 || (a * t + 2 * b) * t + c > 0) continue;
    inside = {inside.empty() ? cuts[i] : inside.nearest, cuts[i + 1]};
  }
  return inside;
}

}  // namespace earthrise::render

#pragma once

#include <algorithm>
#include <array>

#include "query/rays.h"

// A ray or a moving sphere against simple shapes, in doubles.
namespace earthrise::query {

struct Ray {
  glm::dvec3 origin{0};
  /// A unit vector.
  glm::dvec3 direction{0, 0, 1};
  double length = 0;
  double radius = 0;

  [[nodiscard]] glm::dvec3 at(double range) const { return origin + direction * range; }
};

[[nodiscard]] inline bool is_finite(const Segment& segment) {
  const glm::dvec3 way = segment.to - segment.from;
  return std::isfinite(way.x + way.y + way.z + segment.radius);
}

/// The segment must be finite.
[[nodiscard]] inline Ray ray_along(const Segment& segment) {
  glm::dvec3 way = segment.to - segment.from;
  while (glm::dot(way, way) > 1e200) way *= 1e-50;
  const double length = glm::length(way);
  return {segment.from, length > 1e-100 ? way / length : glm::dvec3(0, 0, 1), length,
          std::clamp(segment.radius, 0.0, largest_radius)};
}

/// A ray, and the first hit so far. A sphere that touches at the start has minus its depth as the range, so
/// that the deepest contact comes first.
struct Search {
  Ray ray;
  std::optional<Hit> hit{};

  /// How far it is still worth looking.
  [[nodiscard]] double limit() const { return hit ? std::max(hit->range, 0.0) : ray.length; }
  [[nodiscard]] bool would_take(double range) const { return hit ? range < hit->range : range <= ray.length; }
  void offer(const Hit& other) {
    if (would_take(other.range)) hit = other;
  }
};

struct Stretch {
  double from = 0;
  double to = 0;
};

/// The ranges up to `limit` at which the ray touches a ball.
[[nodiscard]] inline std::optional<Stretch> stretch_in_ball(const Ray& ray, double limit,
                                                            const glm::dvec3& centre, double radius) {
  const double nearest = glm::dot(centre - ray.origin, ray.direction);
  const glm::dvec3 miss = centre - ray.origin - ray.direction * nearest;
  const double room = (radius + ray.radius) * (radius + ray.radius) - glm::dot(miss, miss);
  if (!(room >= 0)) return {};
  const Stretch inside{std::max(nearest - std::sqrt(room), 0.0), std::min(nearest + std::sqrt(room), limit)};
  return inside.from <= inside.to ? std::optional(inside) : std::nullopt;
}

using Triangle = std::array<glm::dvec3, 3>;

/// Where a sphere of some size first touches either side of a triangle.
[[nodiscard]] std::optional<Hit> sweep(const Ray& ray, const Triangle& triangle);

}  // namespace earthrise::query

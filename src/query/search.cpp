#include "query/search.h"

#include <algorithm>

namespace earthrise::query {
namespace {

glm::dvec3 nearest_on_edge(const glm::dvec3& point, const glm::dvec3& from, const glm::dvec3& to) {
  const glm::dvec3 edge = to - from;
  return from + edge * std::clamp(glm::dot(point - from, edge) / glm::dot(edge, edge), 0.0, 1.0);
}

bool lies_over(const glm::dvec3& point, const Triangle& triangle, const glm::dvec3& normal) {
  for (int i = 0; i < 3; ++i) {
    if (glm::dot(glm::cross(triangle[(i + 1) % 3] - triangle[i], point - triangle[i]), normal) < 0)
      return false;
  }
  return true;
}

glm::dvec3 nearest_on_triangle(const glm::dvec3& point, const Triangle& triangle, const glm::dvec3& normal) {
  if (lies_over(point, triangle, normal)) return point - normal * glm::dot(point - triangle[0], normal);
  glm::dvec3 nearest = triangle[0];
  for (int i = 0; i < 3; ++i) {
    const glm::dvec3 other = nearest_on_edge(point, triangle[i], triangle[(i + 1) % 3]);
    if (glm::dot(other - point, other - point) < glm::dot(nearest - point, nearest - point)) nearest = other;
  }
  return nearest;
}

/// When `offset + velocity * t` first comes within `radius` of 0; infinity if it does not, or starts there.
double time_to_close(const glm::dvec3& offset, const glm::dvec3& velocity, double radius) {
  const double speed_squared = glm::dot(velocity, velocity);
  if (speed_squared < 1e-20) return HUGE_VAL;
  const double nearest = -glm::dot(offset, velocity) / speed_squared;
  const glm::dvec3 miss = offset + velocity * nearest;
  const double time = nearest - std::sqrt((radius * radius - glm::dot(miss, miss)) / speed_squared);
  return time >= 0 ? time : HUGE_VAL;
}

double range_to_rim(const Ray& ray, const Triangle& triangle) {
  double first = HUGE_VAL;
  for (int i = 0; i < 3; ++i) {
    const glm::dvec3 offset = ray.origin - triangle[i];
    first = std::min(first, time_to_close(offset, ray.direction, ray.radius));
    const glm::dvec3 edge = triangle[(i + 1) % 3] - triangle[i];
    const glm::dvec3 share = edge / glm::dot(edge, edge);
    const double start = glm::dot(offset, share);
    const double rate = glm::dot(ray.direction, share);
    const double range = time_to_close(offset - edge * start, ray.direction - edge * rate, ray.radius);
    if (range < first && start + rate * range >= 0 && start + rate * range <= 1) first = range;
  }
  return first;
}

}  // namespace

std::optional<Hit> sweep(const Ray& ray, const Triangle& triangle) {
  const glm::dvec3 area = glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
  if (!std::isnormal(glm::dot(area, area))) return {};
  const glm::dvec3 normal = glm::normalize(area);
  const double over = glm::dot(ray.origin - triangle[0], normal);
  const glm::dvec3 facing = over < 0 ? -normal : normal;
  const auto touch = [&](double range) {
    const glm::dvec3 centre = ray.at(range);
    const glm::dvec3 point = nearest_on_triangle(centre, triangle, normal);
    const double apart = glm::distance(centre, point);
    return Hit{range > 0 ? range : apart - ray.radius, point,
               apart > 1e-6 ? (centre - point) / apart : facing};
  };

  if (std::abs(over) <= ray.radius) {
    if (const Hit start = touch(0); start.range <= 0) return start;
  } else {
    const double closing = -glm::dot(ray.direction, facing);
    const double range = (std::abs(over) - ray.radius) / closing;
    if (closing <= 0 || range > ray.length) return {};
    if (lies_over(ray.at(range), triangle, normal)) return touch(range);
  }
  const double range = range_to_rim(ray, triangle);
  return range <= ray.length ? std::optional(touch(range)) : std::nullopt;
}

}  // namespace earthrise::query

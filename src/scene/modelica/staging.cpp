#include "scene/modelica/staging.h"

#include <array>

#include "optics/view.h"

namespace earthrise::scene::modelica {
namespace {

glm::dvec3 towards_the_eye(const glm::dvec3& size, const glm::dvec3& up) {
  glm::dvec3 right(1, 0, 0);
  glm::dvec3 front = glm::cross(right, up);
  const auto along = [&](const glm::dvec3& axis) { return std::max(std::abs(glm::dot(size, axis)), 1e-9); };
  if (along(front) > 1.25 * along(right)) {
    front = right;
    right = glm::cross(up, front);
  }
  const double depth = glm::smoothstep(0.1, 0.5, along(front) / std::max(along(right), along(up)));
  const double lowness = 1 - glm::smoothstep(0.15, 0.5, along(up) / along(front));
  const double azimuth = glm::radians(glm::mix(glm::mix(16.0, 36.0, depth), 16.0, lowness));
  const double elevation = glm::radians(glm::mix(glm::mix(12.0, 22.0, depth), 55.0, lowness));
  return (front * std::cos(azimuth) + right * std::sin(azimuth)) * std::cos(elevation) +
         up * std::sin(elevation);
}

}  // namespace

std::optional<model::Box> box_around(const Reach& reach) {
  const std::vector<double> far =
      reach(std::to_array<glm::dvec3>({{-1, 0, 0}, {0, -1, 0}, {0, 0, -1}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}));
  if (!std::isfinite(far[0])) return {};
  return model::Box{{-far[0], -far[1], -far[2]}, {far[3], far[4], far[5]}};
}

Vantage vantage_of(const Reach& reach, const model::Box& subject, const glm::dvec3& up, const Lens& lens) {
  constexpr double filled = 0.88;
  const glm::dvec3 back = towards_the_eye(subject.max - subject.min, up);
  const glm::dvec3 right = glm::normalize(glm::cross(up, back));
  const glm::dvec3 top = glm::cross(back, right);
  const double across = filled * std::tan(glm::radians(lens.fov) / 2);
  const double down = across / lens.aspect;
  // Each side of the frustum is pushed in until it touches. Opposite sides then meet in a line.
  const std::vector<double> far = reach(
      std::array{right + across * back, -right + across * back, top + down * back, -top + down * back, back});
  const double middle = glm::dot(subject.min + subject.max, back) / 2;
  const double distance = std::max({(far[0] + far[1]) / (2 * across), (far[2] + far[3]) / (2 * down),
                                    far[4] + std::max((far[4] - middle) / 4, 2 * optics::near_plane)});
  const glm::dvec3 axis = right * ((far[0] - far[1]) / 2) + top * ((far[2] - far[3]) / 2);
  return {axis + back * distance, axis + back * middle};
}

}  // namespace earthrise::scene::modelica

#include "optics/channels/channel.h"

#include <numbers>

#include "core/error.h"

namespace earthrise::optics {

Lattice rectangle(const glm::dvec3& top_left, const glm::dvec3& bottom_left, const glm::dvec3& bottom_right) {
  return {{2, 2},
          {{top_left, 1}, {top_left + bottom_right - bottom_left, 1}, {bottom_left, 1}, {bottom_right, 1}}};
}

Lattice directions_of(const Frustum& frustum, const glm::dquat& axes) {
  const auto& [left, right, bottom, top] = frustum;
  return rectangle(axes * glm::dvec3(1, left, -top), axes * glm::dvec3(1, left, -bottom),
                   axes * glm::dvec3(1, right, -bottom));
}

Frustum frustum_between(double left, double right, double bottom, double top) {
  constexpr double least = 1e-3;
  if (!(right - left >= least && top - bottom >= least && std::max({-left, right, -bottom, top}) < 90)) {
    throw InputError(
        "its frustum runs from {} to {} degrees across, and from {} to {} upwards. Each pair must rise, "
        "within "
        "-90 to 90: left and down are negative.",
        left, right, bottom, top);
  }
  const auto tangent = [](double degrees) { return std::tan(glm::radians(degrees)); };
  return {tangent(left), tangent(right), tangent(bottom), tangent(top)};
}

Lattice Panorama::directions() const {
  const double half = glm::radians(fov) / 2;
  if (kind == Kind::perspective) {
    const double right = std::tan(half);
    return directions_of({-right, right, -right * shape, right * shape}, axes);
  }
  constexpr int points = 385;
  return lattice_of({points, points}, [&](glm::dvec2 place) {
    const glm::dvec2 angles = (2.0 * place - 1.0) * glm::dvec2(half, half * shape);
    if (kind == Kind::equirectangular) {
      const glm::dvec2 level = std::cos(angles.y) * glm::dvec2(std::cos(angles.x), std::sin(angles.x));
      return glm::vec4(axes * glm::dvec3(level, std::sin(angles.y)),
                       std::numbers::pi / 2 + 1e-6 - std::abs(angles.y));
    }
    const double away = std::max(glm::length(angles), 1e-12);
    return glm::vec4(axes * glm::dvec3(std::cos(away), angles * (std::sin(away) / away)), half - away);
  });
}

std::optional<glm::dvec2> Panorama::place_of(const glm::dvec3& direction) const {
  const glm::dvec3 own = glm::conjugate(axes) * glm::normalize(direction);
  const double half = glm::radians(fov) / 2;
  const glm::dvec2 aside(own.y, own.z);
  glm::dvec2 from_middle;
  if (kind == Kind::perspective) {
    if (own.x < 1e-3) return {};
    from_middle = aside / (own.x * std::tan(half));
  } else if (kind == Kind::fisheye) {
    const double sine = std::max(glm::length(aside), 1e-12);
    from_middle = aside * (std::atan2(sine, own.x) / (sine * half));
  } else {
    from_middle = glm::dvec2(std::atan2(own.y, own.x), std::atan2(own.z, std::hypot(own.x, own.y))) / half;
  }
  return (from_middle / glm::dvec2(1, shape) + 1.0) / 2.0;
}

Lattice filled_in(const Lattice& mesh) {
  return mesh.size == glm::ivec2(2) ? keystoned(mesh) : smoothed(mesh);
}

Channel adjusted(Channel channel, const Lattice& mesh) {
  channel.lattice = composed(inverted(filled_in(mesh)), channel.lattice);
  return channel;
}

}  // namespace earthrise::optics

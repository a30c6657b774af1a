#pragma once

#include <array>
#include <glm/glm.hpp>

// OpenCV's model of a lens. Points are tangents from the axis: x to the right, and y down.
namespace earthrise::optics {

struct Distortion {
  /// k1, k2, p1, p2, k3, k4, k5 and k6.
  std::array<double, 8> terms{};

  bool operator==(const Distortion&) const = default;
  [[nodiscard]] bool is_none() const { return *this == Distortion(); }
};

/// Degrees from the axis, beyond which no ray of a distorting lens may lie.
inline constexpr double widest_ray = 80;

/// Where the lens puts a ray.
[[nodiscard]] glm::dvec2 distorted(const Distortion& lens, glm::dvec2 ray);
/// The ray that it puts at a point. It means something only where `sees` is true.
[[nodiscard]] glm::dvec2 undistorted(const Distortion& lens, glm::dvec2 point);
/// Whether a ray within `widest_ray` reaches the point, and the picture folds nowhere on the way out to it.
[[nodiscard]] bool sees(const Distortion& lens, glm::dvec2 point);

}  // namespace earthrise::optics

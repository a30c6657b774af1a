#pragma once

#include <cmath>
#include <cstdint>
#include <glm/glm.hpp>
#include <numbers>

// Fixed samples, which are spread evenly and are the same in every run.
namespace earthrise::bounce {

inline constexpr float pi = std::numbers::pi_v<float>;

[[nodiscard]] inline float fraction_of(uint32_t bits) { return static_cast<float>(bits >> 8) * 0x1p-24F; }

/// Wellons's hash.
[[nodiscard]] inline uint32_t scrambled(uint32_t bits) {
  bits = (bits ^ bits >> 16) * 0x7feb352dU;
  bits = (bits ^ bits >> 15) * 0x846ca68bU;
  return bits ^ bits >> 16;
}

/// The nth of a Fibonacci lattice in the unit square. A seed shifts it.
[[nodiscard]] inline glm::vec2 lattice_point(uint32_t n, uint32_t count, uint32_t seed = 0) {
  const float within = seed == 0 ? 0.5F : fraction_of(scrambled(~seed));
  return {(static_cast<float>(n) + within) / static_cast<float>(count),
          fraction_of(n * 0x9e3779b9U + scrambled(seed))};
}

/// The weights of a triangle's corners for the nth point of Roberts's sequence.
[[nodiscard]] inline glm::vec3 triangle_point(uint32_t n, uint32_t seed) {
  const uint32_t shift = scrambled(seed + 0x51ed270bU);
  glm::vec2 at(fraction_of(n * 0xc13fa9a9U + shift), fraction_of(n * 0x91e10da5U + scrambled(shift)));
  if (at.x + at.y > 1) at = 1.0F - at;
  return {1 - at.x - at.y, at.x, at.y};
}

/// The middle of one of the four triangles that make up a triangle.
[[nodiscard]] inline glm::vec3 quarter_point(int n) {
  glm::vec3 weights(n < 3 ? 1.0F / 6 : 1.0F / 3);
  if (n < 3) weights[n] = 2.0F / 3;
  return weights;
}

/// A unit vector with this z, at a share of a turn about that axis.
[[nodiscard]] inline glm::vec3 direction_at(float z, float turn) {
  const float across = std::sqrt(std::max(1 - z * z, 0.0F));
  return {across * std::cos(2 * pi * turn), across * std::sin(2 * pi * turn), z};
}

/// Axes whose z is a unit vector (Duff et al. 2017).
[[nodiscard]] inline glm::mat3 axes_about(const glm::vec3& z) {
  const float sign = std::copysign(1.0F, z.z);
  const float a = -1 / (sign + z.z);
  const float b = z.x * z.y * a;
  return {{1 + sign * z.x * z.x * a, sign * b, -sign * z.x}, {b, sign + z.y * z.y * a, -z.y}, z};
}

}  // namespace earthrise::bounce

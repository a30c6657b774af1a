#pragma once

#include <cmath>
#include <cstdint>
#include <glm/glm.hpp>
#include <numbers>

#include "core/hash.h"
#include "geo/axes.h"

// Fixed samples, which are spread evenly and are the same in every run.
namespace earthrise::bounce {

inline constexpr float pi = std::numbers::pi_v<float>;

/// The nth of a Fibonacci lattice in the unit square. A seed shifts it.
[[nodiscard]] inline glm::vec2 lattice_point(uint32_t n, uint32_t count, uint32_t seed = 0) {
  const float within = seed == 0 ? 0.5F : unit_of(mixed_bits(~seed));
  return {(static_cast<float>(n) + within) / static_cast<float>(count),
          unit_of(n * 0x9e3779b9U + mixed_bits(seed))};
}

/// The weights of a triangle's corners for the nth point of Roberts's sequence.
[[nodiscard]] inline glm::vec3 triangle_point(uint32_t n, uint32_t seed) {
  const uint32_t shift = mixed_bits(seed + 0x51ed270bU);
  glm::vec2 at(unit_of(n * 0xc13fa9a9U + shift), unit_of(n * 0x91e10da5U + mixed_bits(shift)));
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

}  // namespace earthrise::bounce

#pragma once

#include <array>

#include "terrain/raster/level_view.h"

namespace earthrise::terrain {

[[nodiscard]] inline glm::ivec2 floor_of(glm::dvec2 point) {
  const glm::ivec2 truncated(point);
  return truncated - glm::ivec2(point.x < truncated.x, point.y < truncated.y);
}

/// Mitchell and Netravali's cubic, between the B-spline (`blur` 1) and Catmull-Rom (`blur` 0), for a point
/// `t` of the way from the second of four values to the third.
[[nodiscard]] inline glm::vec4 cubic_weights(float t, float blur) {
  const glm::vec4 spline = glm::vec4(1, 4, 1, 0) / 6.0F +
                           t * (glm::vec4(-0.5F, 0, 0.5F, 0) +
                                t * (glm::vec4(0.5F, -1, 0.5F, 0) + t * glm::vec4(-1, 3, -3, 1) / 6.0F));
  const glm::vec4 sharp = glm::vec4(0, 1, 0, 0) +
                          t * (glm::vec4(-0.5F, 0, 0.5F, 0) +
                               t * (glm::vec4(1, -2.5F, 2, -0.5F) + t * glm::vec4(-0.5F, 1.5F, -1.5F, 0.5F)));
  return sharp + (spline - sharp) * blur;
}

/// `Value` is the type to calculate in.
template <class Value, class Pixel>
[[nodiscard]] Value bilinear(LevelView<Pixel>& view, glm::dvec2 point) {
  using Scalar = std::conditional_t<std::is_same_v<Value, double>, double, float>;
  const glm::ivec2 corner = floor_of(point);
  const auto x = static_cast<Scalar>(point.x - corner.x);
  const auto y = static_cast<Scalar>(point.y - corner.y);
  const auto pixels = view.template square<2>(corner);
  const Value upper = Value(pixels[0]) + (Value(pixels[1]) - Value(pixels[0])) * x;
  const Value lower = Value(pixels[2]) + (Value(pixels[3]) - Value(pixels[2])) * x;
  return upper + (lower - upper) * y;
}

}  // namespace earthrise::terrain

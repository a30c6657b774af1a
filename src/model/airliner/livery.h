#pragma once

#include <glm/glm.hpp>

#include "model/model.h"

// The airliner's paint. Points are in drawing axes.
namespace earthrise::model::airliner {

/// sRGB, 0..255.
inline constexpr glm::vec3 livery_blue{16, 48, 118};
inline constexpr glm::vec3 livery_grey{196, 201, 208};
inline constexpr glm::vec3 aluminium{232, 234, 236};

/// A rectangle of a flat drawing that a texture covers.
struct Sheet {
  glm::vec2 corner;
  glm::vec2 size;

  [[nodiscard]] glm::vec2 uv_of(const glm::vec2& point) const { return (point - corner) / size; }
};

/// Holds x and y of the right wing and tailplane.
inline constexpr Sheet plan_sheet{{10.5, -0.5}, {27, 19}};
/// Holds x and z of the fin.
inline constexpr Sheet fin_sheet{{26, 1}, {11.5, 7.5}};

/// Across is x over the overall length, and down is the turn of `Oval::at`.
[[nodiscard]] Material paint_fuselage();
[[nodiscard]] Material paint_plan_sheet();
[[nodiscard]] Material paint_fin_sheet();

}  // namespace earthrise::model::airliner

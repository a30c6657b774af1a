#pragma once

#include <glm/glm.hpp>
#include <numbers>

#include "geo/axes.h"
#include "terrain/moonscape/regolith.h"
#include "terrain/moonscape/soil.h"

namespace earthrise::trace {

inline constexpr float pi = std::numbers::pi_v<float>;
/// By this share of the numbers that placed a hit, rounding may have put it under its surface.
inline constexpr float rounding = 1e-6F;

/// So far round a circle, from 0 to 1.
[[nodiscard]] glm::vec2 on_circle(float turn);

/// Where a ray has met something, and how that returns light along the ray. The laws are those of
/// render/models/material.glsl, and of the regolith.
struct Surface {
  /// The offset from which rays leave it.
  glm::vec3 start{0};
  /// For shading. It is on the eye's side.
  glm::vec3 normal{0, 0, 1};
  glm::vec3 to_eye{0, 0, 1};
  /// The shares of even light that it returns: from beneath the surface, and by the glossy lobe.
  glm::vec3 matte{0};
  glm::vec3 glossy{0};
  glm::vec3 head_on{0};
  glm::vec3 boost{0};
  float alpha = 1;
  /// If not null, it is the law of the matte part, and `matte` is the normal albedo.
  const terrain::Regolith* regolith = nullptr;
  /// Its grain where the eye sees it, and the tangent frame for that.
  std::optional<std::pair<terrain::Soil, glm::mat3>> soil{};
  /// Candela per square metre.
  glm::vec3 emitted{0};
  /// For each square metre, the chance that `Scene::glowing_spot` picks it.
  float glow_density = 0;
  /// The share of rays that it stops. All the above is of those rays.
  float presence = 1;

  /// Sets the matte part and the lobe, once `normal` and `to_eye` are known.
  void coat(const glm::vec3& colour, float metallic, float roughness, const glm::vec3& specular);

  /// Radiance for each lux square to a light. A `radius` in radians widens the lobe.
  [[nodiscard]] glm::vec3 response(const glm::vec3& to_light, float radius = 0) const;
  /// A direction, from three numbers in 0..1. It may lie under the surface.
  [[nodiscard]] glm::vec3 scatter(glm::vec2 place, float lobe) const;
  /// Of those directions, for each steradian.
  [[nodiscard]] float density(const glm::vec3& to_light) const;
};

}  // namespace earthrise::trace

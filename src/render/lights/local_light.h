#pragma once

#include "model/lights.h"

namespace earthrise::render {

/// A point or spot light as shaders read it: three vec4s, in planet axes.
struct LocalLight {
  /// From the eye.
  glm::vec3 offset;
  float inverse_range_squared;
  /// On the axis, in each colour.
  glm::vec3 candela;
  /// Of the unit sphere, from the axis to where the beam ends. Above 2, it has no end.
  float outer_chord;
  glm::vec3 axis;
  /// One over the length of chord across which the beam fades.
  float edge_sharpness;
};
static_assert(sizeof(LocalLight) == 48);

/// `level` scales its intensity and leaves its range.
[[nodiscard]] LocalLight make_local_light(const model::Light& light, const glm::dvec3& offset,
                                          const glm::dvec3& axis, float level);

/// Lux in each colour, on a surface that faces the light at this offset from the eye. The inverse square is
/// faded out by (1 - (d / range)^4)^2, after Karis (2013), so it ends with no edge.
[[nodiscard]] glm::vec3 illuminance_from(const LocalLight& light, const glm::vec3& offset);

}  // namespace earthrise::render

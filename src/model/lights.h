#pragma once

#include <glm/glm.hpp>

// Lights, in the frame of whatever holds them. Colours are linear, with a luminance of 1.
namespace earthrise::model {

enum class LightKind { point, spot, directional, ambient };

/// Lights the surfaces around it.
struct Light {
  LightKind kind = LightKind::point;
  glm::dvec3 position{0};
  /// The way that it shines.
  glm::dvec3 direction{1, 0, 0};
  glm::vec3 colour{1};
  /// Candela on the axis; for directional and ambient lights, lux.
  float intensity = 0;
};

/// Is seen, and lights nothing.
struct LightPoint {
  glm::vec3 position{0};
  glm::vec3 colour{1};
  /// Candela.
  float intensity = 0;
};

}  // namespace earthrise::model

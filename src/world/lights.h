#pragma once

#include <memory>
#include <string>
#include <vector>

#include "model/lights.h"

namespace earthrise::world {

/// What one Light command made. A fixed directional light has no place, so its direction is in the north,
/// east and down axes under the eye.
struct LightSet {
  std::vector<model::Light> lights;
  std::vector<model::LightPoint> points;
};

/// Lights that are switched together.
struct LightGroup {
  /// May be empty.
  std::string name;
  /// Never null. It stays the same object when the group is only switched or dimmed.
  std::shared_ptr<const LightSet> members;
  /// The share of their intensity that they give; 0 when they are off.
  float level = 1;
  /// Of a lamp that the viewer wears: the lux that it brings to what is in view, to which the eye adapts.
  float worn_lux = 0;
};

using LightGroups = std::vector<LightGroup>;

}  // namespace earthrise::world

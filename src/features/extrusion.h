#pragma once

#include "model/model.h"

namespace earthrise::features {

/// In a model's body axes, whose z is down.
struct Extrusion {
  /// The outline, and then any courtyards. They may run either way round.
  std::vector<std::vector<glm::vec2>> rings;
  /// The z of the ground floor, of the walls' feet, and of the eaves.
  float floor;
  float feet;
  float eaves;
  uint32_t seed;
};

/// Walls are for the material of facades.h, and roofs for a plain one. A low house of four corners gets a
/// hipped roof, whose ridge is at `eaves` instead.
void extrude(Extrusion building, model::Mesh& walls, model::Mesh& roofs);

}  // namespace earthrise::features

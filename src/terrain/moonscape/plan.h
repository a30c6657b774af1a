#pragma once

#include <optional>

#include "terrain/moonscape/outline.h"
#include "terrain/moonscape/rock.h"

// What a user says of the Moon's ground below the resolution of its maps. Metres.
namespace earthrise::terrain {

struct Crater {
  glm::dvec3 up{0, 0, 1};
  /// From rim to rim, and from the rim to the floor.
  float diameter = 1;
  float depth = 0;
  /// 1 for a new one, with a sharp rim and bright ejecta; towards 0 it is worn to a dimple.
  float freshness = 0;
  /// How it strays from a circle; 0 for not at all.
  uint32_t variety = 0;
};

/// Of a crater of this size and freshness.
[[nodiscard]] float usual_depth(float diameter, float freshness);

struct Abundance {
  /// Times the number in equilibrium, which is 0.079 / D^2 in a square metre that are wider than D.
  double craters = 1;
  /// The share of the ground that rocks cover.
  double rocks = 0.01;
};

struct District {
  Outline outline;
  Abundance abundance;
};

/// Level ground, with no rocks but those that are listed.
struct Pad {
  Outline outline;
  /// Absent: the mean of the measured ground at its corners.
  std::optional<double> height;
  /// Beyond its outline: the bank that joins it to the ground, and a berm.
  double bank = 3;
  double berm_height = 0;
  double berm_width = 3;
};

struct MoonscapePlan {
  uint32_t seed = 0;
  Abundance abundance;
  /// Later ones win.
  std::vector<District> regions;
  std::vector<Pad> pads;
  /// Besides those that the laws give.
  std::vector<Crater> craters;
  std::vector<Rock> rocks;
  /// With z up, and of any size. They are the shapes from `own_rock_shapes` on, and if there are any, the
  /// only ones that the laws' rocks have.
  std::vector<RockMesh> rock_models;
};

}  // namespace earthrise::terrain

#pragma once

#include "query/rays.h"
#include "world/fittings.h"

namespace earthrise::instruments {

enum class Alert { clear, caution, warning };

struct TerrainAhead {
  Alert alert = Alert::clear;
  /// Metres over the ground or the water, now.
  double clearance = 0;
};

/// Along its present track and climb, by the rules of docs/instruments.md. It reads from disk.
[[nodiscard]] TerrainAhead look_ahead(const query::Scene& scene, const world::Entity& entity,
                                      const command::TerrainWarning& words);

}  // namespace earthrise::instruments

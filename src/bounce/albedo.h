#pragma once

#include "terrain/surface/layers.h"

namespace earthrise::bounce {

/// What bounced light takes the ground's albedo to be, whatever the imagery shows. On the Moon it is the
/// normal albedo.
[[nodiscard]] inline float ground_albedo(const terrain::Layers& layers) {
  if (layers.planet().body().kind != BodyKind::moon) return 0.12F;
  return static_cast<float>(layers.regolith().albedo.value_or(0.13));
}

}  // namespace earthrise::bounce

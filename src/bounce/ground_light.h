#pragma once

#include "bounce/probes.h"
#include "bounce/props.h"
#include "terrain/shadows/relief.h"

namespace earthrise::bounce {

/// How does the Moon's ground light an entity?
struct GroundLightQuestion {
  /// In the planet frame.
  glm::dvec3 origin{0};
  /// A unit vector towards a distant light.
  glm::dvec3 light{0, 0, 1};
  /// The entity, and then others that may shade the ground near it; in metres from the origin along the
  /// planet's axes.
  std::vector<Prop> props;

  bool operator==(const GroundLightQuestion&) const = default;
};

/// Reads from disk.
[[nodiscard]] GroundLight ground_light_of(const GroundLightQuestion& question, terrain::ReliefReader& relief,
                                          Shells& shells);

}  // namespace earthrise::bounce

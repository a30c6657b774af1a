#pragma once

#include <span>
#include <vector>

#include "model/model.h"

// Smooth skins over cross-sections, in a draughtsman's *drawing axes*: metres, x aft from the nose, y to the
// right and z up.
namespace earthrise::model {

/// An elliptical cross-section of a body that runs fore and aft.
struct Oval {
  float x, top, bottom, half_width;

  /// The point `turn` (0..1) of the way round from the keel, by way of the right side.
  [[nodiscard]] glm::vec3 at(float turn) const;
};

/// The section at `x`, between the two nearest of `ovals`, which run aft.
[[nodiscard]] Oval oval_at(std::span<const Oval> ovals, float x);

/// A cross-section of a wing. Angles are in degrees.
struct Aerofoil {
  glm::vec3 leading_edge;
  float chord;
  /// As fractions of the chord.
  float thickness, camber;
  /// Nose up.
  float incidence;
  /// Of the span here: 0 for a level right wing, 90 for a fin.
  float dihedral;
};

/// The section at `y`, between the two nearest of `sections`, which run outboard.
[[nodiscard]] Aerofoil aerofoil_at(std::span<const Aerofoil> sections, float y);

/// Faces outward where the sections run aft, and inward where they run forward. The second texture coordinate
/// is the turn of `Oval::at`.
[[nodiscard]] Mesh loft_body(std::span<const Oval> sections, int sides);

/// From root to tip, with a sharp trailing edge and `steps` faces along each side of the chord.
[[nodiscard]] Mesh loft_wing(std::span<const Aerofoil> sections, int steps);

/// The same part on the aircraft's other side.
[[nodiscard]] Mesh mirrored(Mesh mesh);

void append(Mesh& whole, const Mesh& part);

}  // namespace earthrise::model

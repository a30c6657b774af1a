#pragma once

#include "terrain/land/ball_tree.h"
#include "terrain/land/vectors.h"
#include "terrain/surface/patch.h"

namespace earthrise::terrain {

/// A polygon on the Earth, with holes. Its sides are great circles.
class Parcel {
 public:
  /// Throws InputError if it is wider than a continent.
  explicit Parcel(const Rings& rings);

  /// On the unit sphere of up directions.
  [[nodiscard]] const Ball& extent() const { return extent_; }

  /// Metres to its nearest side, up to `reach`; negative inside.
  [[nodiscard]] double distance_to(const glm::dvec3& up, double reach) const;

  /// Some places inside it, or else on its outline.
  [[nodiscard]] std::vector<glm::dvec3> some_places() const;

 private:
  struct Side {
    glm::dvec2 from;
    glm::dvec2 to;
  };

  [[nodiscard]] glm::dvec2 flattened(const glm::dvec3& up) const;
  [[nodiscard]] glm::dvec3 lifted(glm::dvec2 point) const;
  [[nodiscard]] size_t band_of(double y) const;

  Ball extent_;
  glm::dmat3 axes_{1};
  glm::dvec2 low_{HUGE_VAL};
  glm::dvec2 high_{-HUGE_VAL};
  /// The sides that reach into each of some even bands of y.
  std::vector<std::vector<Side>> bands_;
};

/// Many, of which the later lie on top. Safe from any thread.
class Parcels {
 public:
  Parcels() = default;
  explicit Parcels(std::vector<Parcel> parcels);

  struct Nearest {
    /// As `Parcel::distance_to`.
    float distance = 0;
    /// -1 if none is within reach.
    int index = -1;
  };

  [[nodiscard]] const std::vector<Parcel>& all() const { return parcels_; }
  [[nodiscard]] bool touches(const Cap& area) const;

  /// For each place; empty if none is near the patch. Those far smaller than its spacing are left out.
  [[nodiscard]] std::vector<Nearest> over(const Patch& patch, double reach) const;

 private:
  std::vector<Parcel> parcels_;
  BallTree tree_;
};

}  // namespace earthrise::terrain

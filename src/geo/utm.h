#pragma once

#include <memory>
#include <optional>

#include "geo/body.h"

namespace earthrise {

/// The zone, 1 to 60, whose six degrees hold this longitude.
[[nodiscard]] int utm_zone_of(double lon);

struct GridPlace {
  LatLon where;
  /// Degrees clockwise from true north to grid north: add it to a grid heading to get the true one.
  double convergence = 0;
};

/// One zone's UTM grid, measured from an origin. For one thread at a time.
class UtmGrid {
 public:
  /// Throws InputError if the origin is too far from the zone for its grid to be of use.
  UtmGrid(const Body& body, int zone, const LatLon& origin);
  ~UtmGrid();

  /// The place that lies so many grid metres from the origin; absent where the grid does not reach.
  [[nodiscard]] std::optional<GridPlace> place(double east, double north) const;

 private:
  struct Projection;
  Body body_;
  std::unique_ptr<Projection> projection_;
  glm::dvec2 origin_{0};
};

}  // namespace earthrise

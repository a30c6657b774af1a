#pragma once

#include "instruments/ground/charts.h"

namespace earthrise::instruments {

/// What a stabilised antenna gets back from all of its sector at one instant, over a planet of 4/3 the
/// Earth's radius. Cells lie ray after ray from the left, and each from the nearest; their ranges are along
/// the ground.
struct RadarSweep {
  static constexpr int bins = 256;

  /// Degrees from the nose.
  double first_azimuth = 0;
  double azimuth_step = 0;
  double range = 0;
  /// Whether the ground at its middle is in line of sight.
  std::vector<uint8_t> lit;
  /// Of ground and entities, as a share of what they are sent, with the fall by range made up for.
  std::vector<float> power;
  /// The reflectivity Z of rain.
  std::vector<float> rain;

  [[nodiscard]] int rays() const { return static_cast<int>(lit.size() / bins); }
  [[nodiscard]] double azimuth_of(int ray) const { return first_azimuth + ray * azimuth_step; }
  [[nodiscard]] double range_of(int bin) const { return (bin + 0.5) * range / bins; }
};

[[nodiscard]] RadarSweep sweep_radar(const ChartOrder& order, NearbyGround& ground);

}  // namespace earthrise::instruments

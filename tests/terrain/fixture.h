#pragma once

#include <algorithm>
#include <cmath>

#include "support/files.h"
#include "support/rasters.h"
#include "terrain/surface/layers.h"

namespace earthrise::terrain {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using testing::RasterSpec;
using testing::ReferenceDem;
using testing::shared_data;

using Surface = std::function<double(double x, double y)>;

inline Surface flat(double height) {
  return [height](double, double) { return height; };
}

/// Bilinear, so that interpolation between any of its posts gives it back. Above 1000 m around 45 N, 10 E.
inline double saddle(double lon, double lat) {
  return 2000 + 900 * (lon - 10) - 700 * (lat - 45) + 300 * (lon - 10) * (lat - 45);
}

/// Square pixels of `step` degrees between the outer edges west, south, east and north.
inline RasterSpec degrees(const std::array<double, 4>& edges, double step) {
  return {.width = static_cast<int>(std::lround((edges[2] - edges[0]) / step)),
          .height = static_cast<int>(std::lround((edges[3] - edges[1]) / step)),
          .bounds = edges};
}

inline Source earth_data(const std::string& name) { return {shared_data("terrain/earth") / name}; }

/// The greatest `measure` at evenly spaced places on a line, its ends included.
inline double worst_along(const LatLon& from, const LatLon& to, int steps,
                          const std::function<double(const LatLon&)>& measure) {
  double worst = 0;
  for (int i = 0; i <= steps; ++i) {
    const double part = static_cast<double>(i) / steps;
    const double value =
        std::abs(measure({std::lerp(from.lat, to.lat, part), std::lerp(from.lon, to.lon, part)}));
    if (std::isnan(value)) return value;
    worst = std::max(worst, value);
  }
  return worst;
}

/// The greatest change of height between neighbouring places on a line.
inline double greatest_step(const Ground& ground, const LatLon& from, const LatLon& to, int steps) {
  double last = ground.at(from).height;
  return worst_along(from, to, steps, [&](const LatLon& where) {
    const double height = ground.at(where).height;
    return height - std::exchange(last, height);
  });
}

/// The greatest distance of the ground from `expected` on a line.
inline double greatest_miss(const Ground& ground, const LatLon& from, const LatLon& to,
                            const Surface& expected) {
  return worst_along(from, to, 400, [&](const LatLon& where) {
    return ground.at(where).height - expected(where.lon, where.lat);
  });
}

class TerrainTest : public ::testing::Test {
 public:
  Source dem(const std::string& name, const RasterSpec& spec, const Surface& surface) {
    return {testing::write_dem(folder / name, spec, surface)};
  }
  Ground load(const std::vector<Source>& rasters, const GroundOptions& options = {}) {
    return {{.rasters = rasters}, options, log};
  }

  testing::TempDir folder;
  std::vector<std::string> warnings;
  Log log{[this](const std::string& line) { warnings.push_back(line); }};
};

}  // namespace earthrise::terrain

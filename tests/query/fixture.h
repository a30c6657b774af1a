#pragma once

#include <random>

#include "query/rays.h"
#include "support/files.h"
#include "support/rasters.h"

namespace earthrise::query {

using Relief = std::function<double(double x, double y)>;

/// Peaks and pits from post to post, within `size` of `mean`.
inline Relief crags(double mean, double size) {
  return [=](double x, double y) { return mean + size * std::sin(1e4 * std::sin(x * 977.1 + y * 1313.7)); };
}

class RaysTest : public ::testing::Test {
 public:
  terrain::Source dem(const testing::RasterSpec& spec, const Relief& relief) {
    return {testing::write_dem(folder / fmt::format("{}.tif", ++files_), spec, relief)};
  }
  void load(const terrain::Sources& sources) {
    state.ground = std::make_shared<const terrain::Ground>(sources, terrain::GroundOptions{}, log);
  }
  Scene scene(RunTime now = {}) { return {rays, std::make_shared<const world::Snapshot>(state), now}; }

  [[nodiscard]] const Body& body() const { return state.ground->planet().body(); }
  /// The ground or the sea over it, by `Ground::at`.
  [[nodiscard]] double surface_height(const LatLon& where) const {
    const terrain::GroundSample sample = state.ground->at(where);
    return sample.height_ellipsoid + sample.water_height.value_or(sample.height) - sample.height;
  }
  [[nodiscard]] glm::dvec3 over_surface(const LatLon& where, double height) const {
    return to_planet(body(), {where, surface_height(where) + height});
  }
  [[nodiscard]] double clearance(const glm::dvec3& point) const {
    const Geodetic place = to_geodetic(body(), point);
    return place.height - surface_height(place.where);
  }

  double uniform(double least, double most) { return std::uniform_real_distribution(least, most)(random_); }
  /// Within `reach` metres each way.
  LatLon place_near(const LatLon& centre, double reach) {
    const glm::dvec3 step{uniform(-reach, reach), uniform(-reach, reach), 0};
    return lat_lon_of(up_at(centre) + planet_from_ned(centre) * step / body().equatorial_radius);
  }
  /// Its ends are up to `height` over the surface.
  Segment segment_near(const LatLon& centre, double reach, double length, double height) {
    const LatLon start = place_near(centre, reach);
    return {over_surface(start, uniform(0.1, height)),
            over_surface(place_near(start, length), uniform(0.1, height))};
  }

  testing::TempDir folder;
  std::vector<std::string> warnings;
  Log log{[this](const std::string& line) { warnings.push_back(line); }};
  Rays rays{log};
  world::Snapshot state;

 private:
  int files_ = 0;
  std::mt19937_64 random_{5};
};

inline void expect_near(const glm::dvec3& actual, const glm::dvec3& expected, double tolerance) {
  EXPECT_LE(glm::distance(actual, expected), tolerance);
}

}  // namespace earthrise::query

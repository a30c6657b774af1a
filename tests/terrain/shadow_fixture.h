#pragma once

#include "support/shadows.h"
#include "terrain/fixture.h"

namespace earthrise::terrain {

using testing::clearance_over_ridge, testing::east_of_ridge, testing::marched_clearance, testing::moon_radius,
    testing::ridge_height, testing::ridge_sun, testing::share_of_sun, testing::sun_radius;

class TerrainShadow : public TerrainTest {
 public:
  Sources ridge(double half_width = 6000) {
    return {.rasters = {{testing::write_ridge(folder / "ridge.tif", 0, half_width)}}};
  }
};

}  // namespace earthrise::terrain

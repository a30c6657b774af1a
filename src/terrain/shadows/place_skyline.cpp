#include "terrain/shadows/place_skyline.h"

#include "terrain/shadows/clearance_map.h"
#include "terrain/shadows/profile.h"

namespace earthrise::terrain {
namespace {

/// With a step of about a quarter of the data's, and a sixteenth of the way to the ground more.
int level_for_place(double radius, double resolution, double over_ground) {
  const double step = std::clamp(resolution / 4, 0.5, 30.0) + over_ground / 16;
  return std::max(std::ilogb(cell_angle(0) * radius / step) + 1, 0);
}

}  // namespace

std::array<float, 4> skyline_from(ReliefReader& relief, const glm::dvec3& position, double height,
                                  const glm::dvec3& light) {
  const Layers& layers = relief.layers();
  const Geodetic place = to_geodetic(relief.body(), position);
  const Patch patch = patch_at(place.where);
  const glm::dvec3& up = patch.up.front();
  const double above_sea = place.height - layers.planet().sea_level(place.where);
  const double radius = radius_along(relief.body(), up, level_towards(light, up));

  double ground = 0;
  double over_ground = above_sea;
  if (above_sea < highest_ground) {
    over_ground -= visible_height(layers.heights(patch, Filter::bilinear, relief.reading()).front());
  }
  const int level = level_for_place(radius, layers.finest_resolution(Role::elevation, patch.extent),
                                    std::max(over_ground, 0.0));
  if (above_sea < highest_ground) {
    // What stands on the true ground must stand on the rounded ground of the pages too.
    const CubePoint point = cube_point_of(up);
    const HeightPage& page = relief.page(point, level);
    ground = page.height(page.cell_of(point.at));
  }

  const double elevation = elevation_of(light, up);
  std::array<glm::dvec2, 4> receivers{};
  std::array<double, 4> clearances{};
  for (int i = 0; i < 4; ++i) {
    const double from_centre = radius + ground + std::max(over_ground + height * i / 3, 0.0);
    receivers[i] = glm::dvec2(std::sin(elevation), std::cos(elevation)) * from_centre;
    clearances[i] = elevation + std::acos(std::min((radius + lowest_ground) / from_centre, 1.0));
  }

  const Swath swath{.light = light,
                    .across = level_towards(up, light),
                    .back = elevation,
                    .front = elevation,
                    .lowest = glm::length(receivers[0]) - radius,
                    .radius = radius};
  std::array<double, 4> gaps{INFINITY, INFINITY, INFINITY, INFINITY};
  std::vector<double> heights;
  const bool night = std::ranges::max(clearances) < -glm::radians(sure_clearance);
  for (const Stretch& stretch : night ? std::vector<Stretch>() : stretches_ahead(relief, swath, level)) {
    heights.resize(stretch.places.size());
    sample_stretch(relief, stretch, light, swath.across, heights);
    for (size_t at = 0; at < heights.size(); ++at) {
      const glm::dvec2 blocker = stretch.places[at] * (radius + heights[at]);
      for (int i = 0; i < 4; ++i) gaps[i] = std::min(gaps[i], gap_over(blocker, receivers[i]));
    }
  }
  std::array<float, 4> skyline{};
  for (int i = 0; i < 4; ++i)
    skyline[i] = static_cast<float>(glm::degrees(elevation - std::min(clearances[i], std::atan(gaps[i]))));
  return skyline;
}

}  // namespace earthrise::terrain

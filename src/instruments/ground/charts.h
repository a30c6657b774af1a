#pragma once

#include "instruments/flat/faces.h"
#include "instruments/ground/nearby_ground.h"
#include "query/rays.h"

// The pictures that instruments make of the ground. Each is a function of its order alone, and reads from
// disk.
namespace earthrise::instruments {

struct ChartOrder {
  /// Advanced to `time`.
  std::shared_ptr<const world::Snapshot> world;
  RunTime time{0};
  std::shared_ptr<const Overlay> words;
  /// Across its box.
  glm::ivec2 pixels{1};
  /// The id of the entity that carries it.
  uint32_t carrier = 0;

  [[nodiscard]] const world::Entity& entity() const { return world->entities[carrier]; }
};

struct Chart {
  ChartOrder order;
  media::Bitmap bitmap;
};

[[nodiscard]] media::Bitmap synthetic_view(const ChartOrder& order, NearbyGround& ground);
/// North up, about its carrier, and so large that it fills its box however that is turned.
[[nodiscard]] media::Bitmap terrain_map(const ChartOrder& order, NearbyGround& ground);
[[nodiscard]] media::Bitmap radar_picture(const ChartOrder& order, NearbyGround& ground);
/// From above, with its x axis up. Throws InputError.
[[nodiscard]] media::Bitmap lidar_picture(const ChartOrder& order, query::Rays& rays);

/// These draw a chart, which may be of a little earlier, with all that lies over it.
void draw_synthetic_vision(const Face& face, const Chart& chart);
void draw_map(const Face& face, const Chart& chart, const world::Entity& entity);
void draw_radar(const Face& face, const Chart& chart);
void draw_lidar(const Face& face, const Chart& chart);

/// Of a terrain warning's scheme, for ground that is so many metres over the aircraft. Its alpha is the
/// density.
[[nodiscard]] glm::vec4 warning_colour(Overlay::Scheme scheme, double above, bool is_gear_down);
/// Of land, by its height above sea level.
[[nodiscard]] glm::vec3 relief_colour(float height, BodyKind body);
/// From 0.4 to 1.3, for a light in the north-west.
[[nodiscard]] float hill_shade(glm::vec2 slope);
[[nodiscard]] inline uint32_t pixel_of(const glm::vec3& colour) {
  return media::pixel_of(colour.r, colour.g, colour.b);
}

/// An arc at the whole of a range and one at its half, with their lengths, between two angles from the top.
void draw_range_rings(const Face& face, glm::dvec2 centre, double radius, double metres, glm::dvec2 angles);

}  // namespace earthrise::instruments

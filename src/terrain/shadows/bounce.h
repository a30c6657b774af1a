#pragma once

#include <vector>

#include "terrain/tiles/tile.h"

// The light that the Moon's lit ground throws on other ground: one bounce, from up to 160 km away.
namespace earthrise::terrain {

class ReliefReader;

/// What a place on the ground has around it, above its own slope. The first of four *sectors* lies towards
/// the light, and the others follow anticlockwise from above. Each fades out at the middles of its
/// neighbours.
struct Surround {
  /// Radiance times solid angle, for unit illuminance from the light.
  glm::vec4 light{0};
  /// The mean cosine of that light on the ground there.
  glm::vec4 cosines{0};
  /// Degrees of elevation, towards the Earth's mean place.
  float earth_skyline = 0;
  /// The share of an even light from all sides that other ground keeps off.
  float occlusion = 0;
};

/// A map has this many texels of gutter around a square of `span`.
inline constexpr int bounce_gutter = 2;
[[nodiscard]] constexpr int bounce_span_for(int clearance_side) {
  return clearance_side < texture_side ? 16 : 64;
}

/// RGBA16 UNORM, in two mipmaps, of which the second is what the parent's first shows. Three squares lie side
/// by side: the square root of `light`; `cosines`; and 0.5 + `earth_skyline` / 64, then `occlusion`. Empty
/// for tiles that are wider than about 100 km or deep in the night. Depends on nothing but its arguments and
/// the rasters.
[[nodiscard]] std::vector<uint16_t> make_bounce_map(ReliefReader& relief, const TileKey& key,
                                                    const glm::dvec3& light, int span);

}  // namespace earthrise::terrain

#pragma once

#include <vector>

#include "terrain/raster/grid.h"
#include "terrain/tiles/tile.h"

namespace earthrise::terrain {

class Layers;
class ReliefReader;

/// *Clearance* is the light's elevation minus the skyline's. A map's texels span this many degrees either
/// side of 0. Far terrain is left out where it leaves more than `sure_clearance`.
inline constexpr float clearance_range = 16;
inline constexpr float sure_clearance = 4;
/// The same span for the clearance over rocks.
inline constexpr float rock_clearance_range = 4;

/// The clearance of a distant light over one tile's visible surface. Filter it first, and then turn it into
/// the light's visible share, so that edges stay sharp when magnified.
struct ClearanceMap {
  TileKey key;
  /// The unit vector to the light that it was made for, in the planet frame.
  glm::dvec3 light{0};
  /// 256 or 128. Texture coordinates are those of `TileTextures`, so the gutter is `side / 64` texels.
  int side = 0;
  /// R16 UNORM, from `-clearance_range` to `clearance_range`: the mipmaps one after the other, down to a side
  /// of 32. The second is what the parent's first shows. Empty if the tile is wholly lit or wholly dark.
  /// On a moonscape each has three more numbers, of which 0 changes nothing: the share of light that small
  /// rocks take; the clearance over large ones, falling from `rock_clearance_range` to its negative; and
  /// log2(1 + d) / 16, where the shadow is d centimetres deep, without that of a rock that stands there.
  std::vector<uint16_t> texels;
  /// If there are no texels, `clearance_range` or its negative.
  float constant = 0;
  /// What `make_bounce_map` gives, if a pager was asked for that.
  std::vector<uint16_t> bounce;

  [[nodiscard]] int mipmaps() const { return side == texture_side ? texture_mipmaps : texture_mipmaps - 1; }
};

[[nodiscard]] constexpr float clearance_of_texel(uint16_t texel) {
  return (static_cast<float>(texel) / 65535 * 2 - 1) * clearance_range;
}

/// The numbers in each texel of a ground's maps.
[[nodiscard]] uint32_t clearance_channels(const Layers& layers);

/// Degrees of clearance at the corners of a page's cells.
[[nodiscard]] Grid<float> clearances_of_page(ReliefReader& relief, const TileKey& page,
                                             const glm::dvec3& light);

/// Depends on nothing but its arguments and the rasters. Reads from disk.
[[nodiscard]] ClearanceMap make_clearance_map(ReliefReader& relief, const TileKey& key,
                                              const glm::dvec3& light, int side);

}  // namespace earthrise::terrain

#pragma once

#include <span>
#include <vector>

#include "optics/view.h"
#include "render/lights/local_light.h"

// Which lights can reach each part of a picture. The picture is cut into square tiles, and each tile by range
// into slices of its own: they span only its lights, and are a fraction of a light deep. Lists therefore stay
// short on ground seen at a grazing angle, where one tile holds kilometres.
namespace earthrise::render {

/// As shaders read it. A point at range r lies in slice floor(sqrt(r) * scale + bias), and no light reaches
/// it unless that is at least 0 and below `slices`.
struct LightTile {
  float scale = 0;
  float bias = 0;
  uint32_t first_cluster = 0;
  uint32_t slices = 0;
};

struct LightClusters {
  /// Pixels; a power of two.
  int tile_size = 0;
  int columns = 0;
  /// Row by row from the top left.
  std::vector<LightTile> tiles;
  /// Cluster c holds `indices` from `starts[c]` up to `starts[c + 1]`.
  std::vector<uint32_t> starts;
  /// Rising within each cluster, so that a point's sum is the same in every view.
  std::vector<uint32_t> indices;

  /// The look-up that shaders repeat, for a pixel of the picture and metres from the eye.
  [[nodiscard]] std::span<const uint32_t> at(const glm::ivec2& pixel, float range) const;
};

/// Tiles are `tile_size` pixels a side, or larger where the lights overlap so much that the lists would take
/// too long to make.
[[nodiscard]] LightClusters cluster_lights(std::span<const LocalLight> lights, const optics::View& view,
                                           int tile_size = 16);

}  // namespace earthrise::render

#include "render/lights/clusters.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "render/lights/reach.h"

namespace earthrise::render {
namespace {

/// Slices to the mean depth of a tile's lights.
constexpr float slices_per_light = 4;
/// Bounds the slices of a tile whose lights are small and far apart.
constexpr float most_slices_per_light = 16;
/// Of a light with a tile: in one view, or for each light if that makes more.
constexpr int64_t most_pairings = 100'000;
constexpr int64_t most_pairings_of_a_light = 6;
/// A share of the range, which covers the device's rounding.
constexpr float range_tolerance = 1e-5F;

/// A light that the view may see, and the first and last pixels that it may reach.
struct Footprint {
  uint32_t index;
  LightReach reach;
  glm::ivec2 first;
  glm::ivec2 last;
};

/// A light in a tile, between the square roots of two ranges.
struct TileLight {
  uint32_t index;
  float nearest;
  float farthest;
};

/// The first and last of `count` pixels, between the tangents `low` and `high`, that a disc covers.
std::optional<glm::ivec2> pixels_of_disc(double ahead, double aside, double radius, double low, double high,
                                         int count) {
  const double gap_squared = ahead * ahead + aside * aside - radius * radius;
  if (gap_squared <= 0) return glm::ivec2(0, count - 1);
  const double gap = std::sqrt(gap_squared);
  const glm::dvec2 edges_ahead = ahead * gap + glm::dvec2(aside, -aside) * radius;
  const glm::dvec2 edges_aside = aside * gap + glm::dvec2(-ahead, ahead) * radius;
  if (edges_ahead.x <= 0 && edges_ahead.y <= 0) return std::nullopt;
  const glm::dvec2 pixels = (edges_aside / edges_ahead - low) * (count / (high - low));
  const double first = edges_ahead.x > 0 ? std::max(pixels.x, 0.0) : 0;
  const double last = edges_ahead.y > 0 ? std::min<double>(pixels.y, count) : count;
  if (first >= last) return std::nullopt;
  return glm::ivec2(first, std::min(last, count - 1.0));
}

std::vector<Footprint> footprints_of(std::span<const LocalLight> lights, const optics::View& view) {
  const glm::dmat3 eye_from_planet = glm::mat3_cast(glm::conjugate(view.eye.parent_from_body));
  const auto& [left, right, bottom, top] = view.frustum;
  std::vector<Footprint> footprints;
  for (uint32_t index = 0; index < lights.size(); ++index) {
    const LightReach reach(lights[index]);
    const glm::dvec3 centre = eye_from_planet * reach.centre();
    const auto across = pixels_of_disc(centre.x, centre.y, reach.radius(), left, right, view.width);
    if (!across) continue;
    const auto down = pixels_of_disc(centre.x, centre.z, reach.radius(), -top, -bottom, view.height);
    if (down) footprints.push_back({index, reach, {across->x, down->x}, {across->y, down->y}});
  }
  return footprints;
}

int64_t pairings(std::span<const Footprint> footprints, int tile_size) {
  int64_t count = 0;
  for (const Footprint& footprint : footprints) {
    const glm::ivec2 tiles = footprint.last / tile_size - footprint.first / tile_size + 1;
    count += int64_t{tiles.x} * tiles.y;
  }
  return count;
}

/// Finds the lights of each tile in one row of them.
class TileRow {
 public:
  TileRow(const optics::View& view, int tile_size, int columns)
      : view_(view),
        planet_from_eye_(glm::mat3_cast(view.eye.parent_from_body)),
        tile_size_(tile_size),
        bundles_(columns),
        lights_(columns) {}

  const std::vector<std::vector<TileLight>>& fill(int row, std::span<const Footprint> footprints) {
    for (std::vector<TileLight>& lights : lights_) lights.clear();
    std::ranges::fill(bundles_, std::nullopt);
    for (const Footprint& footprint : footprints) {
      if (footprint.first.y >= (row + 1) * tile_size_ || footprint.last.y < row * tile_size_) continue;
      const int last = footprint.last.x / tile_size_;
      for (int column = footprint.first.x / tile_size_; column <= last; ++column) {
        if (!bundles_[column]) bundles_[column] = bundle_of({column, row});
        const RangeSpan span = footprint.reach.span_along(*bundles_[column]);
        if (span.empty()) continue;
        lights_[column].push_back({footprint.index,
                                   std::sqrt(static_cast<float>(span.nearest)) * (1 - range_tolerance),
                                   std::sqrt(static_cast<float>(span.farthest)) * (1 + range_tolerance)});
      }
    }
    return lights_;
  }

 private:
  [[nodiscard]] RayBundle bundle_of(const glm::ivec2& tile) const {
    const auto& [left, right, bottom, top] = view_.frustum;
    const glm::dvec2 size = glm::dvec2((right - left) / view_.width, (top - bottom) / view_.height) *
                            static_cast<double>(tile_size_);
    const glm::dvec2 middle = glm::dvec2(left, -top) + (glm::dvec2(tile) + 0.5) * size;
    // A step in the picture's plane turns a ray by no more than the step over the ray's length.
    const glm::dvec3 shortest(1, glm::max(glm::abs(middle) - size / 2.0, 0.0));
    return {planet_from_eye_ * glm::normalize(glm::dvec3(1, middle)),
            std::sqrt(glm::dot(size, size) / glm::dot(shortest, shortest)) / 2};
  }

  const optics::View& view_;
  glm::dmat3 planet_from_eye_;
  int tile_size_;
  std::vector<std::optional<RayBundle>> bundles_;
  std::vector<std::vector<TileLight>> lights_;
};

LightTile slice_tile(std::span<const TileLight> lights, uint32_t first_cluster) {
  float nearest = lights.front().nearest;
  float farthest = 0;
  float total_depth = 0;
  for (const TileLight& light : lights) {
    nearest = std::min(nearest, light.nearest);
    farthest = std::max(farthest, light.farthest);
    total_depth += light.farthest - light.nearest;
  }
  const float depth = farthest - nearest;
  const float each = std::min(slices_per_light * depth / total_depth, most_slices_per_light);
  const float slices = lights.size() == 1 ? 1 : std::ceil(each * static_cast<float>(lights.size()));
  return {slices / depth, -nearest * slices / depth, first_cluster, static_cast<uint32_t>(slices)};
}

/// A counting sort of the tile's lights into its slices. `cursors` is scratch space.
void append_tile(LightClusters& clusters, std::span<const TileLight> lights, std::vector<int>& cursors) {
  if (lights.empty()) {
    clusters.tiles.emplace_back();
    return;
  }
  const LightTile tile = clusters.tiles.emplace_back(slice_tile(lights, clusters.starts.size()));
  const int slices = static_cast<int>(tile.slices);
  const auto slice_of = [&](float root) {
    return std::clamp(static_cast<int>(root * tile.scale + tile.bias), 0, slices - 1);
  };
  cursors.assign(slices + 1, 0);
  for (const TileLight& light : lights) {
    ++cursors[slice_of(light.nearest)];
    --cursors[slice_of(light.farthest) + 1];
  }
  int count = 0;
  int end = static_cast<int>(clusters.indices.size());
  for (int slice = 0; slice < slices; ++slice) {
    count += std::exchange(cursors[slice], end);
    end += count;
  }
  clusters.starts.insert(clusters.starts.end(), cursors.begin(), cursors.end() - 1);
  clusters.indices.resize(end);
  for (const TileLight& light : lights) {
    const int last = slice_of(light.farthest);
    for (int slice = slice_of(light.nearest); slice <= last; ++slice)
      clusters.indices[cursors[slice]++] = light.index;
  }
}

}  // namespace

std::span<const uint32_t> LightClusters::at(const glm::ivec2& pixel, float range) const {
  const LightTile& tile = tiles[pixel.y / tile_size * columns + pixel.x / tile_size];
  const float slice = std::sqrt(range) * tile.scale + tile.bias;
  if (slice < 0 || slice >= static_cast<float>(tile.slices)) return {};
  const uint32_t cluster = tile.first_cluster + static_cast<uint32_t>(slice);
  return std::span(indices).subspan(starts[cluster], starts[cluster + 1] - starts[cluster]);
}

LightClusters cluster_lights(std::span<const LocalLight> lights, const optics::View& view, int tile_size) {
  const std::vector<Footprint> footprints = footprints_of(lights, view);
  const int64_t most = std::max<int64_t>(most_pairings, most_pairings_of_a_light * std::ssize(footprints));
  while (tile_size < std::max(view.width, view.height) && pairings(footprints, tile_size) > most)
    tile_size *= 2;

  LightClusters clusters{.tile_size = tile_size, .columns = (view.width + tile_size - 1) / tile_size};
  TileRow tiles(view, tile_size, clusters.columns);
  std::vector<int> cursors;
  for (int row = 0; row * tile_size < view.height; ++row) {
    for (const std::vector<TileLight>& in_tile : tiles.fill(row, footprints))
      append_tile(clusters, in_tile, cursors);
  }
  clusters.starts.push_back(clusters.indices.size());
  return clusters;
}

}  // namespace earthrise::render

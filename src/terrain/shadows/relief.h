#pragma once

#include <array>

#include "terrain/surface/layers.h"

// Shadows treat sea level as the ellipsoid, from which it leans by less than 0.02 degrees, and the body as
// the sphere that fits it along the way to the light.
namespace earthrise::terrain {

/// Metres above sea level, between which all ground is taken to lie.
inline constexpr double lowest_ground = -11000;
inline constexpr double highest_ground = 12000;

/// Metres travelled for each radian that `up` turns towards the level direction `ahead`.
[[nodiscard]] double radius_along(const Body& body, const glm::dvec3& up, const glm::dvec3& ahead);

/// The level direction towards `light`; any level direction if that is straight above or below.
[[nodiscard]] glm::dvec3 level_towards(const glm::dvec3& light, const glm::dvec3& up);

/// The ground, or the sea over it, in metres above sea level.
[[nodiscard]] inline double visible_height(const HeightSample& sample) { return sample.surface(); }

/// A place as the tile of level 0 that holds it, and 0..1 along that tile's sides.
struct CubePoint {
  int face = 0;
  glm::dvec2 at{0};
};

/// `up` may have any length.
[[nodiscard]] CubePoint cube_point_of(const glm::dvec3& up);

inline constexpr int page_cells = 64;
inline constexpr int page_side = page_cells + 1;
/// A page keeps bounds for each *plot* of this many cells a side.
inline constexpr int plot_cells = 8;
inline constexpr int page_plots = page_cells / plot_cells;

/// Radians across the largest cell of a level's pages.
[[nodiscard]] inline double cell_angle(int level) {
  return std::numbers::pi / 2 / static_cast<double>(int64_t{page_cells} << level);
}

struct HeightBounds {
  float lowest = INFINITY;
  float highest = -INFINITY;
  /// Metres by which the surface may stray from the cells, judged by how they bend.
  float roughness = 0;
  /// The greatest gradient.
  float steepest = 0;
};

/// The visible surface over one square of the quadtree, in metres above sea level.
struct HeightPage {
  TileKey key;
  /// Metres across the largest cell of its level, and between the posts of the finest raster here.
  double spacing = 0;
  double resolution = 0;
  /// Heights are kept relative to one of them, so that slopes between close samples stay precise.
  double base = 0;
  std::array<float, size_t{page_side} * page_side> over_base{};
  HeightBounds whole;
  std::array<HeightBounds, size_t{page_plots} * page_plots> plots;
  /// The `face_coordinate` of the lines between plots.
  std::array<glm::dvec2, page_plots + 1> plot_edges{};

  /// Where a point of this page's face lies, in cells from the first corner.
  [[nodiscard]] glm::dvec2 cell_of(glm::dvec2 at) const {
    return (at * static_cast<double>(1 << key.level) - glm::dvec2(key.x, key.y)) * double{page_cells};
  }
  [[nodiscard]] static glm::ivec2 plot_of(glm::dvec2 cell) {
    return glm::clamp(glm::ivec2(cell) / plot_cells, 0, page_plots - 1);
  }
  [[nodiscard]] const HeightBounds& bounds(glm::ivec2 plot) const {
    return plots[plot.y * page_plots + plot.x];
  }
  [[nodiscard]] double height(glm::dvec2 cell) const {
    const glm::ivec2 corner = glm::clamp(glm::ivec2(cell), 0, page_cells - 1);
    const glm::vec2 part(cell - glm::dvec2(corner));
    const float* near = &over_base[corner.y * page_side + corner.x];
    const float upper = near[0] + (near[1] - near[0]) * part.x;
    const float lower = near[page_side] + (near[page_side + 1] - near[page_side]) * part.x;
    return base + (upper + (lower - upper) * part.y);
  }
  [[nodiscard]] static size_t bytes() { return sizeof(HeightPage); }
};

/// The pages of a planet, made when asked for and kept within a number of bytes. Safe from any thread.
class Relief {
 public:
  /// `ground` must outlive this. Pages with the `bilinear` filter miss no post, however thin what it holds.
  Relief(const Ground& ground, Filter filter, size_t budget)
      : layers_(ground.layers()), filter_(filter), pages_(budget) {}

  [[nodiscard]] const Layers& layers() const { return layers_; }
  /// Reads from disk.
  [[nodiscard]] std::shared_ptr<const HeightPage> page(const TileKey& key, Reading& reading);
  /// For what is worked out from the pages, and shares their budget.
  [[nodiscard]] MemoryCache& cache() { return pages_; }

 private:
  const Layers& layers_;
  Filter filter_;
  MemoryCache pages_;
};

/// One thread's way to a relief, which holds on to the pages that it last used (4 MB at most).
class ReliefReader {
 public:
  /// After a stop is requested, reading throws `Stopped`.
  explicit ReliefReader(Relief& relief, std::stop_token stop = {})
      : relief_(relief), reading_{.stop = std::move(stop)} {}

  [[nodiscard]] const Layers& layers() const { return relief_.layers(); }
  [[nodiscard]] const Body& body() const { return layers().planet().body(); }
  [[nodiscard]] Reading& reading() { return reading_; }
  [[nodiscard]] MemoryCache& cache() { return relief_.cache(); }

  /// The page of `level` that holds a point. It lasts until the next call.
  [[nodiscard]] const HeightPage& page(const CubePoint& point, int level) {
    const glm::ivec2 index =
        glm::clamp(glm::ivec2(point.at * static_cast<double>(1 << level)), 0, (1 << level) - 1);
    const TileKey key{point.face, level, index.x, index.y};
    auto& held = held_[(key.x + 19U * key.y + 83U * key.level + 41U * key.face) % held_.size()];
    if (!held || held->key != key) held = relief_.page(key, reading_);
    return *held;
  }

 private:
  Relief& relief_;
  Reading reading_;
  std::array<std::shared_ptr<const HeightPage>, 256> held_;
};

}  // namespace earthrise::terrain

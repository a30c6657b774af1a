#include "terrain/tiles/texel_samples.h"

#include "terrain/surface/interpolation.h"

namespace earthrise::terrain {
namespace {

/// Every 2^shift-th place of a grid, with one more before and two more after for cubic interpolation.
struct Sparse {
  int shift;
  Patch patch;

  [[nodiscard]] size_t before(int x, int y) const {
    return ((y >> shift) + 1) * patch.side + (x >> shift) + 1;
  }
  [[nodiscard]] float part(int x) const {
    return static_cast<float>(x & ((1 << shift) - 1)) / static_cast<float>(1 << shift);
  }
};

/// With at least `per_post` samples between two posts of the data.
Sparse sparse_grid(const TileGrid& grid, double texel, double resolution, double per_post) {
  const int shift = std::ilogb(std::clamp(resolution / (per_post * texel), 1.0, 8.0));
  if (shift == 0) return {0, patch_of_tile(grid.key, grid.first, grid.step, grid.side, texel)};
  const double step = grid.step * (1 << shift);
  return {shift, patch_of_tile(grid.key, grid.first - step, step, ((grid.side - 1) >> shift) + 4, texel)};
}

}  // namespace

std::vector<HeightSample> texel_heights(const Layers& layers, const TileGrid& grid, double texel,
                                        Filter filter, Reading& reading) {
  const double finest = layers.finest_resolution(Role::elevation, extent_of(grid.key));
  const Sparse sparse =
      sparse_grid(grid, texel, filter == Filter::broad ? 4 * std::max(finest, texel) : finest, 2);
  std::vector<HeightSample> samples = layers.moonscape() != nullptr
                                          ? layers.measured_heights(sparse.patch, filter, reading)
                                          : layers.heights(sparse.patch, filter, reading);
  if (sparse.shift == 0) return samples;

  std::array<glm::dvec4, 8> weights{};
  for (int i = 0; i < 1 << sparse.shift; ++i) weights.at(i) = cubic_weights(sparse.part(i), 0);
  const int mask = (1 << sparse.shift) - 1;
  const int width = sparse.patch.side;
  std::vector<HeightSample> full(static_cast<size_t>(grid.side) * grid.side);
  std::vector<double> row(width);
  for (int y = 0; y < grid.side; ++y) {
    const HeightSample* four = &samples[sparse.before(0, y) - width - 1];
    for (int x = 0; x < width; ++x) {
      row[x] = glm::dot(weights[y & mask], {four[x].height, four[x + width].height,
                                            four[x + 2 * width].height, four[x + 3 * width].height});
    }
    for (int x = 0; x < grid.side; ++x) {
      const double* in = &row[x >> sparse.shift];
      const HeightSample* near = &samples[sparse.before(x, y)];
      const double height = glm::dot(weights[x & mask], {in[0], in[1], in[2], in[3]});
      const bool under_sea = height <= 0 && (near[0].under_sea || near[1].under_sea ||
                                             near[width].under_sea || near[width + 1].under_sea);
      const float log_resolution =
          glm::mix(glm::mix(near[0].log_resolution, near[1].log_resolution, sparse.part(x)),
                   glm::mix(near[width].log_resolution, near[width + 1].log_resolution, sparse.part(x)),
                   sparse.part(y));
      const bool is_even = near[0].log_resolution == near[width + 1].log_resolution &&
                           near[1].log_resolution == near[width].log_resolution;
      full[y * grid.side + x] = {
          height, near->source,
          is_even || layers.moonscape() == nullptr ? near->log_resolution : log_resolution, under_sea};
    }
  }
  return full;
}

std::vector<ColourSample> texel_colours(const Layers& layers, const TileGrid& grid, double texel,
                                        Reading& reading) {
  const Sparse sparse =
      sparse_grid(grid, texel, layers.finest_resolution(Role::imagery, extent_of(grid.key)), 3);
  std::vector<ColourSample> samples = layers.colours(sparse.patch, reading);
  if (sparse.shift == 0 || samples.empty()) return samples;

  const auto between = [](const ColourSample& a, const ColourSample& b, float part) -> ColourSample {
    const float alpha = a.alpha + (b.alpha - a.alpha) * part;
    const float share = a.alpha == b.alpha ? part : b.alpha * part / std::max(alpha, 1e-6F);
    return {a.colour + (b.colour - a.colour) * share, alpha,
            a.log_resolution + (b.log_resolution - a.log_resolution) * share};
  };
  const int width = sparse.patch.side;
  std::vector<ColourSample> full(static_cast<size_t>(grid.side) * grid.side);
  std::vector<ColourSample> row(width - 1);
  for (int y = 0; y < grid.side; ++y) {
    const ColourSample* upper = &samples[sparse.before(0, y)];
    for (int x = 0; x + 1 < width; ++x) row[x] = between(upper[x], upper[x + width], sparse.part(y));
    for (int x = 0; x < grid.side; ++x) {
      full[y * grid.side + x] = between(row[x >> sparse.shift], row[(x >> sparse.shift) + 1], sparse.part(x));
    }
  }
  return full;
}

}  // namespace earthrise::terrain

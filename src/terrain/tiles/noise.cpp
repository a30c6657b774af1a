#include "terrain/tiles/noise.h"

#include "terrain/surface/interpolation.h"

namespace earthrise::terrain {
namespace {

struct Tap {
  int first;
  glm::vec4 weights;
};

std::vector<Tap> taps_along(const TileGrid& grid, int index, int level) {
  const double cells_per_tile = std::ldexp(1.0, level - grid.key.level);
  std::vector<Tap> taps(grid.side);
  for (int i = 0; i < grid.side; ++i) {
    const double position = (index + grid.first + i * grid.step) * cells_per_tile;
    const double cell = std::floor(position);
    taps[i] = {static_cast<int>(cell) - 1, cubic_weights(static_cast<float>(position - cell), 1)};
  }
  return taps;
}

/// The random lattice under a grid, and the B-spline through it.
class Lattice {
 public:
  Lattice(const TileGrid& grid, int level, uint32_t seed, int margin)
      : across_(taps_along(grid, grid.key.x, level)),
        down_(taps_along(grid, grid.key.y, level)),
        corner_(across_.front().first, down_.front().first),
        values_(glm::ivec2(across_.back().first, down_.back().first) - corner_ + 4 + 2 * margin),
        margin_(margin) {
    // Points beyond a face fold over the cube's edge, and so meet those of the next face.
    constexpr float unit_deviation = 3.6F;
    const glm::mat<3, 3, int> axes(face_axes(grid.key.face));
    const int cells = 1 << level;
    for (int j = 0; j < values_.size.y; ++j) {
      for (int i = 0; i < values_.size.x; ++i) {
        const glm::ivec2 flat = 2 * (corner_ + glm::ivec2(i, j) - margin) - cells;
        const glm::ivec2 beyond = glm::max(glm::abs(flat) - cells, 0);
        const glm::ivec2 held = glm::clamp(flat, -cells, cells);
        const glm::ivec3 on_cube =
            axes[0] * held.x + axes[1] * held.y + axes[2] * (cells - beyond.x - beyond.y);
        const auto bits = static_cast<int32_t>(hash_of(on_cube, seed * 64 + level));
        values_.at(i, j) = static_cast<float>(bits) * (unit_deviation / 0x1p31F);
      }
    }
  }

  [[nodiscard]] const Grid<float>& values() const { return values_; }

  /// The values averaged along a direction, as far as the margin reaches.
  [[nodiscard]] Grid<float> smeared(glm::ivec2 direction) const {
    Grid<float> result(values_.size);
    const float gain = 0.8F / std::sqrt(2.0F * static_cast<float>(margin_) + 1);
    for (int j = margin_; j < values_.size.y - margin_; ++j) {
      for (int step = -margin_; step <= margin_; ++step) {
        const float* in = &values_.at(margin_ + step * direction.x, j + step * direction.y);
        float* out = &result.at(margin_, j);
        for (int i = 0, count = values_.size.x - 2 * margin_; i < count; ++i) out[i] += gain * in[i];
      }
    }
    return result;
  }

  void interpolate(const Grid<float>& values, std::vector<float>& out) const {
    const auto side = static_cast<int>(across_.size());
    Grid<float> rows({side, values.size.y - 2 * margin_});
    for (int j = 0; j < rows.size.y; ++j) {
      for (int x = 0; x < side; ++x) {
        const float* four = &values.at(margin_ + across_[x].first - corner_.x, margin_ + j);
        rows.at(x, j) = glm::dot(glm::vec4(four[0], four[1], four[2], four[3]), across_[x].weights);
      }
    }
    out.resize(static_cast<size_t>(side) * side);
    for (int y = 0; y < side; ++y) {
      const float* in = &rows.at(0, down_[y].first - corner_.y);
      const glm::vec4 w = down_[y].weights;
      float* row = &out[static_cast<size_t>(y) * side];
      for (int x = 0; x < side; ++x) {
        row[x] = in[x] * w.x + in[x + side] * w.y + in[x + 2 * side] * w.z + in[x + 3 * side] * w.w;
      }
    }
  }

 private:
  std::vector<Tap> across_;
  std::vector<Tap> down_;
  glm::ivec2 corner_;
  Grid<float> values_;
  int margin_;
};

}  // namespace

void noise_octave(const TileGrid& grid, int level, uint32_t seed, std::vector<float>& out) {
  const Lattice lattice(grid, level, seed, 0);
  lattice.interpolate(lattice.values(), out);
}

Streaks streaks_along(const std::vector<glm::vec2>& directions) {
  Streaks streaks;
  for (std::vector<float>& weights : streaks) weights.resize(directions.size());
  for (size_t i = 0; i < directions.size(); ++i) {
    // The cosine and sine of twice the angle, since a streak has no front and back.
    const glm::vec2 way = directions[i];
    const float scale = 1 / (glm::dot(way, way) + 1e-12F);
    const float cosine = (way.x * way.x - way.y * way.y) * scale;
    const float sine = 2 * way.x * way.y * scale;
    streaks[0][i] = std::max(cosine, 0.0F);
    streaks[1][i] = std::max(sine, 0.0F);
    streaks[2][i] = std::max(-cosine, 0.0F);
    streaks[3][i] = std::max(-sine, 0.0F);
  }
  return streaks;
}

void streaked_octave(const TileGrid& grid, int level, uint32_t seed, const Streaks& streaks,
                     std::vector<float>& out) {
  constexpr std::array<glm::ivec2, 4> directions{{{1, 0}, {1, 1}, {0, 1}, {-1, 1}}};
  const Lattice lattice(grid, level, seed, 2);
  std::vector<float> one_way;
  out.assign(streaks[0].size(), 0);
  for (size_t way = 0; way < directions.size(); ++way) {
    lattice.interpolate(lattice.smeared(directions[way]), one_way);
    for (size_t i = 0; i < out.size(); ++i) out[i] += streaks[way][i] * one_way[i];
  }
}

}  // namespace earthrise::terrain

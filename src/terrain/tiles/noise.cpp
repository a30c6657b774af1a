#include "terrain/tiles/noise.h"

#include "terrain/surface/interpolation.h"

namespace earthrise::terrain {
namespace {

struct Tap {
  int first;
  glm::vec4 weights;
};

std::vector<Tap> taps_along(const TileGrid& grid, int index, int level) {
  std::vector<Tap> taps(grid.side);
  for (int i = 0; i < grid.side; ++i) {
    const double position = std::ldexp(index + grid.first + i * grid.step, level - grid.key.level);
    const double cell = std::floor(position);
    taps[i] = {static_cast<int>(cell) - 1, cubic_weights(static_cast<float>(position - cell), 1)};
  }
  return taps;
}

/// Lattice points beyond a face fold over the cube's edge, and so meet those of the next face.
float lattice_value(const glm::mat<3, 3, int>& axes, int cells, int i, int j, uint32_t seed) {
  const glm::ivec2 flat(2 * i - cells, 2 * j - cells);
  const glm::ivec2 beyond = glm::max(glm::abs(flat) - cells, 0);
  const glm::ivec2 held = glm::clamp(flat, -cells, cells);
  const glm::ivec3 on_cube = axes[0] * held.x + axes[1] * held.y + axes[2] * (cells - beyond.x - beyond.y);
  constexpr float unit_deviation = 3.6F;
  return static_cast<float>(static_cast<int32_t>(hash_of(on_cube, seed))) * (unit_deviation / 0x1p31F);
}

}  // namespace

void noise_octave(const TileGrid& grid, int level, uint32_t seed, std::vector<float>& out) {
  const glm::mat<3, 3, int> axes(face_axes(grid.key.face));
  const std::vector<Tap> across = taps_along(grid, grid.key.x, level);
  const std::vector<Tap> down = taps_along(grid, grid.key.y, level);
  const glm::ivec2 corner(across.front().first, down.front().first);
  const glm::ivec2 extent = glm::ivec2(across.back().first, down.back().first) - corner + 4;

  Grid<float> rows({grid.side, extent.y});
  std::vector<float> lattice(extent.x);
  for (int j = 0; j < extent.y; ++j) {
    for (int i = 0; i < extent.x; ++i) {
      lattice[i] = lattice_value(axes, 1 << level, corner.x + i, corner.y + j, seed * 64 + level);
    }
    for (int x = 0; x < grid.side; ++x) {
      const float* four = &lattice[across[x].first - corner.x];
      rows.at(x, j) = glm::dot(glm::vec4(four[0], four[1], four[2], four[3]), across[x].weights);
    }
  }
  const int side = grid.side;
  out.resize(static_cast<size_t>(side) * side);
  for (int y = 0; y < side; ++y) {
    const float* in = &rows.at(0, down[y].first - corner.y);
    const glm::vec4 w = down[y].weights;
    float* row = &out[static_cast<size_t>(y) * side];
    for (int x = 0; x < side; ++x)
      row[x] = in[x] * w.x + in[x + side] * w.y + in[x + 2 * side] * w.z + in[x + 3 * side] * w.w;
  }
}

}  // namespace earthrise::terrain

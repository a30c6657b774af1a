#include "render/weather/noise_volume.h"

#include <glm/gtc/packing.hpp>
#include <numeric>

#include "render/weather/gauss.h"
#include "terrain/tiles/noise.h"

namespace earthrise::render {
namespace {

constexpr int noise_texels = noise_side * noise_side * noise_side;

glm::ivec3 place_in_cube(int n, int side) { return {n % side, n / side % side, n / (side * side)}; }

/// Worley's: the squared distance to the nearest of one point in each cell, in cells.
std::vector<float> squared_distances(int cells) {
  const int width = noise_side / cells;
  const int reach = 5 * width / 4;
  std::vector<float> nearest(noise_texels, 1.5F);
  for (int cell = 0; cell < cells * cells * cells; ++cell) {
    const glm::ivec3 corner = place_in_cube(cell, cells);
    glm::vec3 point;
    for (int axis = 0; axis < 3; ++axis)
      point[axis] = static_cast<float>(width) *
                    (static_cast<float>(corner[axis]) + unit_of(terrain::hash_of(corner, cells + axis)));
    const glm::ivec3 first = glm::ivec3(point) - reach;
    for (int z = first.z; z <= first.z + 2 * reach; ++z) {
      for (int y = first.y; y <= first.y + 2 * reach; ++y) {
        const int row = ((z & (noise_side - 1)) * noise_side + (y & (noise_side - 1))) * noise_side;
        for (int x = first.x; x <= first.x + 2 * reach; ++x) {
          const glm::vec3 apart = (glm::vec3(x, y, z) - point) / static_cast<float>(width);
          float& least = nearest[row + (x & (noise_side - 1))];
          least = std::min(least, glm::dot(apart, apart));
        }
      }
    }
  }
  return nearest;
}

}  // namespace

std::vector<uint16_t> noise_volume() {
  std::vector<float> sum(noise_texels);
  for (const auto& [cells, weight] : {std::pair(4, 1.0F), {8, 0.55F}, {16, 0.27F}}) {
    const std::vector<float> squares = squared_distances(cells);
    for (int n = 0; n < noise_texels; ++n) sum[n] -= weight * std::sqrt(squares[n] + 0.05F);
  }

  std::vector<int> order(noise_texels);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](int n) { return sum[n]; });
  std::vector<uint16_t> volume(noise_texels);
  for (int rank = 0; rank < noise_texels; ++rank)
    volume[order[rank]] = glm::packHalf1x16(
        static_cast<float>(std::clamp(gauss_quantile((rank + 0.5) / noise_texels), -2.8, 2.8)));
  return volume;
}

}  // namespace earthrise::render

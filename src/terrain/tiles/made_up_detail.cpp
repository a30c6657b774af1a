#include "terrain/tiles/made_up_detail.h"

namespace earthrise::terrain {
namespace {

/// Metres across the broadest cells of noise.
constexpr double broadest_noise = 6000;

Streaks downhill_streaks(const std::vector<HeightSample>& heights, int side) {
  std::vector<glm::vec2> directions(heights.size());
  const auto height = [&](int x, int y) { return heights[y * side + x].height; };
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      directions[y * side + x] = {height(std::min(x + 1, side - 1), y) - height(std::max(x - 1, 0), y),
                                  height(x, std::min(y + 1, side - 1)) - height(x, std::max(y - 1, 0))};
    }
  }
  return streaks_along(directions);
}

}  // namespace

MadeUpDetail make_up_detail(const TileGrid& grid, const Body& body, double texel,
                            const std::vector<HeightSample>& heights, bool with_relief) {
  const size_t count = heights.size();
  const std::vector<float> zeros(count);
  MadeUpDetail detail{zeros, zeros, zeros, zeros};
  std::vector<float> log_resolutions(count);
  std::ranges::transform(heights, log_resolutions.begin(), &HeightSample::log_resolution);
  const float coarsest_data = std::ranges::max(log_resolutions);

  std::optional<Streaks> downhill;
  std::vector<float> octave;
  const auto add = [&](std::vector<float>& sum, int level, uint32_t seed, float amplitude) {
    if (amplitude < 0.09F) return;
    noise_octave(grid, level, seed, octave);
    for (size_t i = 0; i < count; ++i) sum[i] += amplitude * octave[i];
  };
  for (int level = 0; tile_size(body, level) > 0.9 * texel; ++level) {
    const auto cell = static_cast<float>(tile_size(body, level));
    if (cell > broadest_noise) continue;
    add(detail.grain, level, 2, 0.42F * std::min(cell > 400 ? 200 / cell : 1.0F, std::pow(cell / 60, 0.15F)));
    // Cells of one texel can only roughen edges.
    if (cell < 1.5 * texel) break;
    add(detail.patches, level, 1, 0.5F * std::min(1.0F, std::pow(cell / 600, 0.6F)));

    const float log_cell = std::log2(cell);
    if (!with_relief || log_cell > coarsest_data + 0.5F) continue;
    // Running water cuts gullies. The Moon has none, and data as coarse as the broad octaves show no true
    // slopes.
    const bool gullied = body.kind == BodyKind::earth && cell < 200;
    if (gullied) {
      if (!downhill) downhill = downhill_streaks(heights, grid.side);
      streaked_octave(grid, level, 3, *downhill, octave);
    } else {
      noise_octave(grid, level, 3, octave);
    }
    const float rib_share = gullied ? 0.6F * std::pow(cell / 40, 0.25F) : 0;
    for (size_t i = 0; i < count; ++i) {
      const float unmeasured =
          std::min(std::max(log_resolutions[i] - log_cell + 0.5F, 0.0F), 1.0F) * octave[i];
      detail.relief[i] += unmeasured * 0.5F * cell;
      detail.ribs[i] += unmeasured * rib_share;
    }
  }
  return detail;
}

}  // namespace earthrise::terrain

#include "terrain/surface/voids.h"

#include "terrain/surface/regions.h"

namespace earthrise::terrain {
namespace {

/// Missing pixels are collar if they take much of the raster's edge or area. A void that merely reaches the
/// edge, as the one on Everest's summit does, takes little of either.
bool is_collar(const Region& region, glm::ivec2 size) {
  int64_t on_edge = 0;
  for (const Run& run : region) {
    const bool along_edge = run.y == 0 || run.y == size.y - 1;
    on_edge += along_edge ? run.last - run.first + 1 : int{run.first == 0} + int{run.last == size.x - 1};
  }
  return on_edge > (size.x + size.y) / 10 || (on_edge > 0 && area_of(region) > int64_t{size.x} * size.y / 10);
}

/// Averages along rows, and returns the result transposed and `radius` longer at each end.
Grid<uint8_t> blur_and_transpose(const Grid<uint8_t>& grid, int radius) {
  Grid<uint8_t> blurred({grid.size.y, grid.size.x + 2 * radius});
  const int width = 2 * radius + 1;
  for (int y = 0; y < grid.size.y; ++y) {
    int sum = 0;
    for (int x = 0; x < blurred.size.y; ++x) {
      if (x < grid.size.x) sum += grid.at(x, y);
      if (x >= width) sum -= grid.at(x - width, y);
      blurred.at(y, x) = static_cast<uint8_t>((sum + radius) / width);
    }
  }
  return blurred;
}

}  // namespace

int survey_level(const Pyramid<float>& pyramid) {
  int level = 0;
  while (int64_t{pyramid.size_at(level).x} * pyramid.size_at(level).y > (1 << 24)) ++level;
  return level;
}

Collar::Collar(const Pyramid<float>& pyramid, Reading& reading)
    : level_(survey_level(pyramid)),
      radius_(std::max(2, static_cast<int>(pyramid.raster().place.blend_width()) >> level_)) {
  LevelView<float> view(pyramid, level_, reading);
  Grid<uint8_t> missing(view.size());
  for (int y = 0; y < missing.size.y; ++y) {
    for (int x = 0; x < missing.size.x; ++x) missing.at(x, y) = std::isnan(view.at({x, y})) ? 1 : 0;
  }
  for_each_region(std::move(missing), false, [&](const Region& region) {
    if (!is_collar(region, view.size())) return;
    if (mask_.cells.empty()) mask_ = Grid<uint8_t>(view.size());
    paint(region, 255, mask_);
  });
  if (!mask_.cells.empty()) blurred_ = blur_and_transpose(blur_and_transpose(mask_, radius_), radius_);
}

Cover Collar::cut_from(Cover rectangle, glm::dvec2 pixel) const {
  if (mask_.cells.empty()) return rectangle;
  const glm::dvec2 cell = at_level(pixel, level_);
  const float around = blurred_.bilinear<float>(cell + static_cast<double>(radius_)) / 255;
  return {rectangle.near * (1 - mask_.bilinear<float>(cell) / 255), std::max(0.0F, rectangle.wide - around),
          std::max(0.0F, rectangle.widest - around)};
}

Pyramid<float>::BlockPtr VoidFiller::block(int level, glm::ivec2 index, Reading& reading) const {
  auto raw = pyramid_.block(level, index, reading);
  if (!raw->has_voids) return raw;
  Storage& storage = pyramid_.storage();
  const MemoryCache::Key key{this, level, index.x, index.y};
  if (!storage.large || !reading.hurried) {
    return storage.memory.get<Block<float>>(
        key, [&] { return std::make_shared<Block<float>>(fill(level, index, raw->size, reading)); });
  }
  if (auto ready = storage.memory.find<Block<float>>(key)) return ready;
  auto guess = std::make_shared<Block<float>>(*pyramid_.stand_in(level, index, reading));
  for (size_t i = 0; i < raw->cells.size(); ++i) {
    if (!std::isnan(raw->cells[i])) guess->cells[i] = raw->cells[i];
  }
  return guess;
}

LevelView<float> VoidFiller::view(int level, Reading& reading) const {
  return {pyramid_, level,
          [this, level, &reading](glm::ivec2 index) { return block(level, index, reading); }};
}

// Multigrid: start from the filled level above, and relax towards the mean of the four neighbours. Each round
// reaches one pixel further, so with a margin as wide as the number of rounds, blocks agree where they meet.
Block<float> VoidFiller::fill(int level, glm::ivec2 index, glm::ivec2 size, Reading& reading) const {
  constexpr int rounds = 12;
  Block<float> filled(size);
  if (level == pyramid_.top_level()) return filled;

  const glm::ivec2 corner = index * block_side - rounds;
  Grid<float> heights = LevelView<float>(pyramid_, level, reading).copy(corner, size + 2 * rounds);
  const Grid<float> coarse = view(level + 1, reading).copy(corner / 2 - 1, heights.size / 2 + 3);
  std::vector<glm::ivec2> voids;
  for (int y = 0; y < heights.size.y; ++y) {
    for (int x = 0; x < heights.size.x; ++x) {
      if (!std::isnan(heights.at(x, y))) continue;
      heights.at(x, y) = coarse.bilinear<float>(at_level({x, y}, 1) + 1.0);
      if (heights.holds(x - 1, y - 1) && heights.holds(x + 1, y + 1)) voids.emplace_back(x, y);
    }
  }
  std::vector<float> relaxed(voids.size());
  for (int round = 0; round < rounds; ++round) {
    std::ranges::transform(voids, relaxed.begin(), [&](glm::ivec2 p) {
      return (heights.at(p.x, p.y) + heights.at(p.x - 1, p.y) + heights.at(p.x + 1, p.y) +
              heights.at(p.x, p.y - 1) + heights.at(p.x, p.y + 1)) /
             5;
    });
    for (size_t i = 0; i < voids.size(); ++i) heights.at(voids[i].x, voids[i].y) = relaxed[i];
  }
  for (int y = 0; y < size.y; ++y) std::copy_n(&heights.at(rounds, y + rounds), size.x, &filled.at(0, y));
  return filled;
}

}  // namespace earthrise::terrain

#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <map>

#include "terrain/raster/pyramid.h"

namespace earthrise::terrain {

/// One level of a raster as if it were one endless grid: it wraps if the raster does, and otherwise its edge
/// pixels go on for ever. Holds on to the blocks that it has touched. For one thread.
template <class Pixel>
class LevelView {
 public:
  using BlockPtr = std::shared_ptr<const Block<Pixel>>;
  using Fetch = std::function<BlockPtr(glm::ivec2 index)>;

  LevelView(const Pyramid<Pixel>& pyramid, int level, Fetch fetch)
      : size_(pyramid.size_at(level)), wraps_(pyramid.raster().place.wraps()), fetch_(std::move(fetch)) {}
  LevelView(const Pyramid<Pixel>& pyramid, int level, Reading& reading)
      : LevelView(pyramid, level,
                  [&, level](glm::ivec2 index) { return pyramid.block(level, index, reading); }) {}

  [[nodiscard]] glm::ivec2 size() const { return size_; }

  [[nodiscard]] const Block<Pixel>& block_holding(glm::ivec2 pixel) {
    return seek(inside(pixel) >> block_shift);
  }

  [[nodiscard]] Pixel at(glm::ivec2 pixel) {
    pixel = inside(pixel);
    return seek(pixel >> block_shift).at(pixel.x & (block_side - 1), pixel.y & (block_side - 1));
  }

  /// The `Side` by `Side` pixels from `corner`, in rows.
  template <int Side>
  [[nodiscard]] std::array<Pixel, size_t{Side} * Side> square(glm::ivec2 corner) {
    std::array<Pixel, size_t{Side} * Side> pixels;
    const glm::ivec2 local = corner - index_ * block_side;
    if (block_ != nullptr && local.x >= 0 && local.y >= 0 && local.x + Side <= block_->size.x &&
        local.y + Side <= block_->size.y) {
      for (int y = 0; y < Side; ++y) std::copy_n(&block_->at(local.x, local.y + y), Side, &pixels[y * Side]);
    } else {
      for (int i = 0; i < Side * Side; ++i) pixels[i] = at(corner + glm::ivec2(i % Side, i / Side));
    }
    return pixels;
  }

  /// A copy of the pixels from `corner`.
  [[nodiscard]] Grid<Pixel> copy(glm::ivec2 corner, glm::ivec2 size) {
    Grid<Pixel> grid(size);
    for (int y = 0; y < size.y; ++y) {
      for (int x = 0; x < size.x; ++x) grid.at(x, y) = at(corner + glm::ivec2(x, y));
    }
    return grid;
  }

 private:
  [[nodiscard]] glm::ivec2 inside(glm::ivec2 pixel) const {
    if (wraps_ && (pixel.x < 0 || pixel.x >= size_.x)) pixel.x = (pixel.x % size_.x + size_.x) % size_.x;
    return {std::clamp(pixel.x, 0, size_.x - 1), std::clamp(pixel.y, 0, size_.y - 1)};
  }

  const Block<Pixel>& seek(glm::ivec2 index) {
    if (block_ == nullptr || index != index_) {
      BlockPtr& held = held_[{index.x, index.y}];
      if (!held) held = fetch_(index);
      block_ = held.get();
      index_ = index;
    }
    return *block_;
  }

  glm::ivec2 size_;
  bool wraps_;
  Fetch fetch_;
  std::map<std::pair<int, int>, BlockPtr> held_;
  const Block<Pixel>* block_ = nullptr;
  glm::ivec2 index_{0};
};

}  // namespace earthrise::terrain

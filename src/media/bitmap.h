#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "media/image.h"

namespace earthrise::media {

/// A picture that changes too often to be converted. Rows from the top of 0xAARRGGBB, as a screen shows it
/// and multiplied by alpha already.
struct Bitmap {
  int width = 0;
  int height = 0;
  std::vector<uint32_t> pixels;

  Bitmap() = default;
  Bitmap(int columns, int rows) : width(columns), height(rows), pixels(static_cast<size_t>(columns) * rows) {}
  explicit Bitmap(const Image& image);

  [[nodiscard]] uint32_t& at(int x, int y) { return pixels[static_cast<size_t>(y) * width + x]; }
};

/// Each is from 0 to 1, or is brought there.
[[nodiscard]] inline uint32_t pixel_of(float red, float green, float blue, float alpha = 1) {
  const auto within = [](float share) { return share > 0 ? (share < 1 ? share : 1) : 0; };
  const auto code = [&](float share) {
    return static_cast<uint32_t>(within(share) * within(alpha) * 255.99F);
  };
  return code(1) << 24 | code(red) << 16 | code(green) << 8 | code(blue);
}

/// One layer to lay over a finished picture.
struct Ply {
  /// Null for the picture that a camera takes for the texture named `feed`.
  std::shared_ptr<const Bitmap> bitmap;
  std::string feed{};
  /// Pixels: x and y of its top left corner, and of its top and its left side from there.
  std::array<float, 6> place{};
  float opacity = 1;
  /// Left, top, right, bottom.
  std::array<int, 4> clip{0, 0, INT32_MAX, INT32_MAX};
};

}  // namespace earthrise::media

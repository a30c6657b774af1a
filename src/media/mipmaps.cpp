#include "media/mipmaps.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace earthrise::media {
namespace {

/// IEC 61966-2-1, tabulated in both directions.
class SrgbTables {
 public:
  SrgbTables() {
    for (size_t code = 0; code < linear_.size(); ++code) linear_[code] = decode(code / 255.0);
    int step = 0;
    for (int code = 0; code < 256; ++code) {
      const double upper_edge = decode((code + 0.5) / 255) * steps;
      for (; step <= steps && step < upper_edge; ++step) codes_[step] = code;
    }
  }

  [[nodiscard]] float to_linear(uint8_t code) const { return linear_[code]; }
  [[nodiscard]] uint8_t to_code(float linear) const {
    return codes_[std::min(static_cast<int>(linear * steps), steps)];
  }

 private:
  static constexpr int steps = 1 << 14;

  static double decode(double value) {
    return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
  }

  std::array<float, 256> linear_{};
  std::array<uint8_t, steps + 1> codes_{};
};

}  // namespace

Image halved(const Image& image) {
  static const SrgbTables srgb;
  Image half{std::max(image.width / 2, 1), std::max(image.height / 2, 1)};
  half.rgba.resize(size_t{4} * half.width * half.height);
  uint8_t* out = half.rgba.data();
  for (int y = 0; y < half.height; ++y) {
    // The last row and column take in the odd one left over.
    const int end_row = y + 1 < half.height ? 2 * y + 2 : image.height;
    for (int x = 0; x < half.width; ++x, out += 4) {
      const int end_column = x + 1 < half.width ? 2 * x + 2 : image.width;
      std::array<float, 3> light{};
      float weights = 0;
      int alpha = 0;
      int count = 0;
      for (int row = 2 * y; row < end_row; ++row) {
        for (int column = 2 * x; column < end_column; ++column, ++count) {
          const uint8_t* in = &image.rgba[4 * (static_cast<size_t>(row) * image.width + column)];
          // Never quite 0, so that a wholly clear patch keeps its colour for the sampler to blend.
          const float weight = in[3] + 1e-4F;
          for (int c = 0; c < 3; ++c) light[c] += weight * srgb.to_linear(in[c]);
          weights += weight;
          alpha += in[3];
        }
      }
      for (int c = 0; c < 3; ++c) out[c] = srgb.to_code(light[c] / weights);
      out[3] = (alpha + count / 2) / std::max(count, 1);
    }
  }
  return half;
}

}  // namespace earthrise::media

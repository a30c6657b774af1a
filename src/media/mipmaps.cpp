#include "media/mipmaps.h"

#include <algorithm>
#include <array>

#include "media/srgb.h"

namespace earthrise::media {
namespace {

/// The mean of pixels in linear light, weighted by alpha.
struct MeanLight {
  const SrgbTables* srgb;
  std::array<float, 3> light{};
  float weights = 0;
  int alpha = 0;

  void add(const uint8_t* in) {
    // Never quite 0, so that a wholly clear patch keeps its colour for the sampler to blend.
    const float weight = in[3] + 1e-4F;
    for (int c = 0; c < 3; ++c) light[c] += weight * srgb->to_linear(in[c]);
    weights += weight;
    alpha += in[3];
  }

  void store(uint8_t* out, int count) const {
    for (int c = 0; c < 3; ++c) out[c] = srgb->to_code(light[c] / weights);
    out[3] = (alpha + count / 2) / count;
  }
};

struct MeanBytes {
  std::array<int, 4> sums{};

  void add(const uint8_t* in) {
    for (int c = 0; c < 4; ++c) sums[c] += in[c];
  }

  void store(uint8_t* out, int count) const {
    for (int c = 0; c < 4; ++c) out[c] = (sums[c] + count / 2) / count;
  }
};

template <class Mean>
Image halved_by(const Image& image, const Mean& empty) {
  Image half{std::max(image.width / 2, 1), std::max(image.height / 2, 1)};
  half.rgba.resize(size_t{4} * half.width * half.height);
  uint8_t* out = half.rgba.data();
  for (int y = 0; y < half.height; ++y) {
    // The last row and column take in the odd one left over.
    const int end_row = y + 1 < half.height ? 2 * y + 2 : image.height;
    for (int x = 0; x < half.width; ++x, out += 4) {
      const int end_column = x + 1 < half.width ? 2 * x + 2 : image.width;
      Mean mean = empty;
      int count = 0;
      for (int row = 2 * y; row < end_row; ++row) {
        for (int column = 2 * x; column < end_column; ++column, ++count) {
          mean.add(&image.rgba[4 * (static_cast<size_t>(row) * image.width + column)]);
        }
      }
      mean.store(out, std::max(count, 1));
    }
  }
  return half;
}

}  // namespace

Image halved(const Image& image) { return halved_by(image, MeanLight{&srgb_tables()}); }

Image halved_data(const Image& image) { return halved_by(image, MeanBytes{}); }

std::vector<Image> with_mipmaps(Image image, Image (*halve)(const Image&)) {
  std::vector<Image> mipmaps;
  mipmaps.push_back(std::move(image));
  while (mipmaps.back().width > 1 || mipmaps.back().height > 1) mipmaps.push_back(halve(mipmaps.back()));
  return mipmaps;
}

}  // namespace earthrise::media

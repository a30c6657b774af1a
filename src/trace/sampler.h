#pragma once

#include <cstdint>
#include <glm/glm.hpp>

#include "core/hash.h"

namespace earthrise::trace {

[[nodiscard]] constexpr uint32_t stirred(uint32_t a, uint32_t b) {
  return mixed_bits(a + 0x9e3779b9U * (b + 1));
}

/// The numbers of one path, which depend only on its pixel and its place among that pixel's paths. Each pair
/// is well spread over those paths: Sobol's points, shuffled and scrambled (Burley 2020).
class Sampler {
 public:
  Sampler(uint32_t pixel, uint32_t path) : pixel_(stirred(pixel, 0)), path_(reversed(path)) {}

  [[nodiscard]] glm::vec2 pair() {
    const uint32_t seed = stirred(pixel_, drawn_++);
    const uint32_t place = reversed(scrambled(path_, seed));
    // Sobol's second matrix is Pascal's triangle.
    uint32_t second = place;
    second ^= second >> 1 & 0x55555555U;
    second ^= second >> 2 & 0x33333333U;
    second ^= second >> 4 & 0x0f0f0f0fU;
    second ^= second >> 8 & 0x00ff00ffU;
    second ^= second >> 16;
    return {unit_of(reversed(scrambled(place, stirred(seed, 1)))),
            unit_of(reversed(scrambled(second, stirred(seed, 2))))};
  }
  [[nodiscard]] float one() { return pair().x; }
  /// Merely random.
  [[nodiscard]] uint32_t bits() { return stirred(stirred(pixel_, drawn_++), path_); }

 private:
  static constexpr uint32_t reversed(uint32_t x) {
    x = (x >> 1 & 0x55555555U) | (x & 0x55555555U) << 1;
    x = (x >> 2 & 0x33333333U) | (x & 0x33333333U) << 2;
    x = (x >> 4 & 0x0f0f0f0fU) | (x & 0x0f0f0f0fU) << 4;
    return __builtin_bswap32(x);
  }
  /// Each bit is flipped or not, by those below it.
  static constexpr uint32_t scrambled(uint32_t x, uint32_t seed) {
    x += seed;
    x ^= x * 0x6c50b47cU;
    x ^= x * 0xb82f1e52U;
    x ^= x * 0xc7afe638U;
    return x ^ x * 0x8d22f6e6U;
  }

  uint32_t pixel_;
  uint32_t path_;
  uint32_t drawn_ = 0;
};

}  // namespace earthrise::trace

#pragma once

#include <cstdint>

namespace earthrise {

/// Wellons's lowbias32.
[[nodiscard]] constexpr uint32_t mixed_bits(uint32_t bits) {
  bits = (bits ^ bits >> 16) * 0x7feb352dU;
  bits = (bits ^ bits >> 15) * 0x846ca68bU;
  return bits ^ bits >> 16;
}

/// From 0 to below 1.
[[nodiscard]] constexpr float unit_of(uint32_t bits) { return static_cast<float>(bits >> 8) * 0x1p-24F; }

}  // namespace earthrise

#pragma once

#include <cstdint>
#include <string_view>

namespace earthrise {

/// Wellons's lowbias32.
[[nodiscard]] constexpr uint32_t mixed_bits(uint32_t bits) {
  bits = (bits ^ bits >> 16) * 0x7feb352dU;
  bits = (bits ^ bits >> 15) * 0x846ca68bU;
  return bits ^ bits >> 16;
}

/// Of all that it is given, in order. It tells accidents apart, and is no defence against an attacker.
class Digest {
 public:
  constexpr void add(uint64_t word) {
    value_ = (value_ ^ word) * 0x9e3779b97f4a7c15U;
    value_ ^= value_ >> 29;
  }
  constexpr void add(std::string_view bytes) {
    add(bytes.size());
    for (const char byte : bytes) add(static_cast<uint8_t>(byte));
  }
  [[nodiscard]] constexpr uint64_t value() const { return value_; }

 private:
  uint64_t value_ = 1;
};

/// From 0 to below 1.
[[nodiscard]] constexpr float unit_of(uint32_t bits) { return static_cast<float>(bits >> 8) * 0x1p-24F; }

}  // namespace earthrise

#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

namespace earthrise::media {

/// IEC 61966-2-1, tabulated in both directions.
class SrgbTables {
 public:
  SrgbTables();

  [[nodiscard]] float to_linear(uint8_t code) const { return linear_[code]; }
  /// Saturates outside 0..1.
  [[nodiscard]] uint8_t to_code(float linear) const {
    return linear > 0 ? codes_[static_cast<int>(std::min(linear, 1.0F) * steps)] : 0;
  }

 private:
  static constexpr int steps = 1 << 14;

  std::array<float, 256> linear_{};
  std::array<uint8_t, steps + 1> codes_{};
};

/// Safe from any thread.
[[nodiscard]] const SrgbTables& srgb_tables();

}  // namespace earthrise::media

#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <tl/expected.hpp>
#include <vector>

namespace earthrise::media {

/// An image whose samples are plain numbers from 0 to 65535, in rows from the top.
struct Levels {
  int width = 0;
  int height = 0;
  /// 1 or 3.
  int components = 1;
  std::vector<uint16_t> values;
};

/// Of a PNG, at its full depth, with no regard to any gamma that it states; or why not.
[[nodiscard]] tl::expected<Levels, std::string> decode_levels(std::string_view bytes, int longest_side);

/// A 16-bit PNG.
[[nodiscard]] std::string encode_levels(const Levels& levels);

}  // namespace earthrise::media

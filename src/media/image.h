#pragma once

#include <cstdint>
#include <vector>

namespace earthrise::media {

/// Rows from the top, four bytes a pixel: sRGB red, green and blue, then straight alpha.
struct Image {
  int width = 0;
  int height = 0;
  std::vector<uint8_t> rgba;
};

/// Rows from the top, three values a pixel: linear Rec. 709 red, green and blue, in candela per square metre.
struct Radiance {
  int width = 0;
  int height = 0;
  std::vector<float> rgb;
};

}  // namespace earthrise::media

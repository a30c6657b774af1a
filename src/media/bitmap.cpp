#include "media/bitmap.h"

namespace earthrise::media {

Bitmap::Bitmap(const Image& image) : Bitmap(image.width, image.height) {
  for (size_t i = 0; i < pixels.size(); ++i) {
    const uint8_t* rgba = &image.rgba[4 * i];
    const auto code = [&](int channel) { return (uint32_t{rgba[channel]} * rgba[3] + 127) / 255; };
    pixels[i] = uint32_t{rgba[3]} << 24 | code(0) << 16 | code(1) << 8 | code(2);
  }
}

}  // namespace earthrise::media

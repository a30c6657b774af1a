#pragma once

#include "media/image.h"

namespace earthrise::media {

/// The next mipmap level: half of each side, rounded down, and at least 1. Colours are averaged in linear
/// light and weighted by alpha, so that hidden colours do not bleed in.
[[nodiscard]] Image halved(const Image& image);

/// The same for maps that are not sRGB: the plain mean of each channel.
[[nodiscard]] Image halved_data(const Image& image);

/// The image, and each next mipmap down to one pixel.
[[nodiscard]] std::vector<Image> with_mipmaps(Image image, Image (*halve)(const Image&) = halved);

}  // namespace earthrise::media

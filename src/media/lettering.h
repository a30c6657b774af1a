#pragma once

#include <filesystem>
#include <string_view>

#include "media/image.h"

namespace earthrise::media {

inline constexpr const char* packaged_font = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";

struct Lettering {
  /// White letters, each in a black halo, on a clear ground. It has no pixels if there is nothing to see.
  Image image;
  /// Pixels.
  float capital_height = 1;
  /// The row under the last line's capitals.
  int baseline = 0;
};

/// Draws text. It opens its font when first used. For one thread at a time.
class Typeface {
 public:
  explicit Typeface(std::filesystem::path font = packaged_font);
  ~Typeface();

  /// UTF-8, from left to right. Lines are centred. Long text gets smaller letters.
  [[nodiscard]] Lettering write(std::string_view text);
  /// Why `write` gave nothing, and the cure; or empty.
  [[nodiscard]] const std::string& problem() const { return problem_; }

 private:
  class Face;
  std::filesystem::path font_;
  std::unique_ptr<Face> face_;
  std::string problem_;
};

}  // namespace earthrise::media

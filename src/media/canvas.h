#pragma once

#include <array>
#include <functional>

#include "media/lettering.h"

namespace earthrise::media {

/// sRGB.
using Ink = std::array<uint8_t, 3>;

/// Pixels from the top left corner.
struct Point {
  double x = 0;
  double y = 0;
};

/// An opaque picture to draw plots on. What falls outside it is left out. For one thread at a time.
class Canvas {
 public:
  Canvas(int width, int height, Ink ground);

  void fill(Point low, Point high, Ink ink);
  /// Smooth, with round ends.
  void line(Point from, Point to, Ink ink, double width);
  /// One line, whose capitals are `height` pixels high and centred on `at.y`. `share` of its width lies to
  /// the left of `at.x`. Returns that width. With no font it draws nothing.
  double text(Point at, std::string_view words, Ink ink, double height, double share = 0);
  /// A scale that lies between two corners, with its values under it. `ink_at` takes 0..1.
  void colour_bar(Point low, Point high, double least, double most, const std::function<Ink(double)>& ink_at,
                  Ink text_ink);

  [[nodiscard]] const Image& image() const { return image_; }

 private:
  void blend(int x, int y, Ink ink, double cover);

  Image image_;
  Typeface typeface_;
};

/// At most about `count` round numbers within a range, which may be in either order.
[[nodiscard]] std::vector<double> ticks_within(double from, double to, int count);
[[nodiscard]] std::string tick_text(double tick);

}  // namespace earthrise::media

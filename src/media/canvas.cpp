#include "media/canvas.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "media/srgb.h"

namespace earthrise::media {
namespace {
namespace painting {

/// The pixels that touch a stretch, within `size`: the first, and the one after the last.
std::pair<int, int> pixels_between(double from, double to, int size) {
  if (!std::isfinite(from + to)) return {0, 0};
  return {static_cast<int>(std::clamp<double>(std::floor(from), 0, size)),
          static_cast<int>(std::clamp<double>(std::ceil(to), 0, size))};
}

/// Of the letters, without their halo.
double cover_at(const Image& letters, double x, double y) {
  if (x < 0 || y < 0 || x >= letters.width || y >= letters.height) return 0;
  return srgb_tables().to_linear(
      letters.rgba[4 * (static_cast<size_t>(y) * letters.width + static_cast<size_t>(x))]);
}

}  // namespace painting
}  // namespace

Canvas::Canvas(int width, int height, Ink ground)
    : image_{width, height, std::vector<uint8_t>(size_t{4} * width * height, 255)} {
  fill({0, 0}, {1.0 * width, 1.0 * height}, ground);
}

void Canvas::blend(int x, int y, Ink ink, double cover) {
  uint8_t* pixel = &image_.rgba[4 * (static_cast<size_t>(y) * image_.width + x)];
  for (int n = 0; n < 3; ++n)
    pixel[n] = static_cast<uint8_t>(std::lround(std::lerp(pixel[n], ink[n], cover)));
}

void Canvas::fill(Point low, Point high, Ink ink) {
  const auto [left, right] = painting::pixels_between(std::round(low.x), std::round(high.x), image_.width);
  const auto [top, bottom] = painting::pixels_between(std::round(low.y), std::round(high.y), image_.height);
  for (int y = top; y < bottom; ++y) {
    for (int x = left; x < right; ++x)
      std::ranges::copy(ink, &image_.rgba[4 * (static_cast<size_t>(y) * image_.width + x)]);
  }
}

void Canvas::line(Point from, Point to, Ink ink, double width) {
  const auto [left, right] =
      painting::pixels_between(std::min(from.x, to.x) - width, std::max(from.x, to.x) + width, image_.width);
  const auto [top, bottom] =
      painting::pixels_between(std::min(from.y, to.y) - width, std::max(from.y, to.y) + width, image_.height);
  const Point way{to.x - from.x, to.y - from.y};
  for (int y = top; y < bottom; ++y) {
    for (int x = left; x < right; ++x) {
      const Point away{x + 0.5 - from.x, y + 0.5 - from.y};
      const double along =
          std::clamp((away.x * way.x + away.y * way.y) / (way.x * way.x + way.y * way.y + 1e-12), 0.0, 1.0);
      const double cover = width / 2 + 0.5 - std::hypot(away.x - way.x * along, away.y - way.y * along);
      if (cover > 0) blend(x, y, ink, std::min(cover, 1.0));
    }
  }
}

double Canvas::text(Point at, std::string_view words, Ink ink, double height, double share) {
  constexpr int samples = 4;
  const Lettering written = typeface_.write(words);
  const Image& letters = written.image;
  int first = letters.width;
  int end = 0;
  for (int i = 0; i < letters.width * letters.height; ++i) {
    if (letters.rgba[size_t{4} * i] != 0)
      first = std::min(first, i % letters.width), end = std::max(end, i % letters.width + 1);
  }
  if (end == 0) return 0;
  const double scale = written.capital_height / height;
  const double width = (end - first) / scale;
  const Point start{std::round(at.x - share * width), std::round(at.y + height / 2)};
  const auto [left, right] = painting::pixels_between(start.x, start.x + width, image_.width);
  const auto [top, bottom] =
      painting::pixels_between(start.y - 1.5 * height, start.y + height / 2, image_.height);
  for (int y = top; y < bottom; ++y) {
    for (int x = left; x < right; ++x) {
      double cover = 0;
      for (int n = 0; n < samples * samples; ++n) {
        const std::div_t part = std::div(n, samples);
        cover += painting::cover_at(letters, first + (x - start.x + (part.rem + 0.5) / samples) * scale,
                                    written.baseline + (y - start.y + (part.quot + 0.5) / samples) * scale);
      }
      blend(x, y, ink, cover / (samples * samples));
    }
  }
  return width;
}

void Canvas::colour_bar(Point low, Point high, double least, double most,
                        const std::function<Ink(double)>& ink_at, Ink text_ink) {
  const double width = high.x - low.x;
  for (int x = 0; x < width; ++x)
    fill({low.x + x, low.y}, {low.x + x + 1, high.y}, ink_at((x + 0.5) / width));
  for (const double tick : ticks_within(least, most, static_cast<int>(width / 55))) {
    const double x = low.x + (tick - least) / (most - least) * (width - 1);
    fill({x, high.y}, {x + 1, high.y + 4}, text_ink);
    text({x, high.y + 13}, tick_text(tick), text_ink, 10, 0.5);
  }
}

std::vector<double> ticks_within(double from, double to, int count) {
  const double least = std::abs(to - from) / count;
  if (!(least > 1e-12 * std::abs(from)) || !std::isfinite(least)) return {};
  const double decade = std::pow(10, std::floor(std::log10(least)));
  double step = 10 * decade;
  for (const double factor : {5.0, 2.0, 1.0}) step = factor * decade >= least ? factor * decade : step;
  std::vector<double> ticks;
  for (auto n = static_cast<int64_t>(std::ceil(std::min(from, to) / step - 1e-9));
       static_cast<double>(n) <= std::max(from, to) / step + 1e-9; ++n)
    ticks.push_back(static_cast<double>(n) * step);
  return ticks;
}

std::string tick_text(double tick) { return fmt::format("{:.10g}", tick); }

}  // namespace earthrise::media

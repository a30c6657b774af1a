#include "optics/warp.h"

#include <algorithm>
#include <cmath>

namespace earthrise::optics {

Warp warp_of(const View& view, double oversampling) {
  constexpr double most_pixels = 24e6;
  constexpr double longest_side = 8000;
  constexpr double margin = 2;
  const glm::dvec2 size(view.width, view.height);
  // Straight lines between corners this near miss by a few hundredths of a pixel.
  const double spacing = std::max(0.15 / std::sqrt(pixel_angle(view)), 1.0);
  const glm::ivec2 cells(glm::ceil(size / spacing));
  const glm::dvec2 cell = size / glm::dvec2(cells);

  std::vector<glm::dvec2> rays;
  glm::dvec2 low(INFINITY);
  glm::dvec2 high(-INFINITY);
  double finest = INFINITY;
  for (int y = 0; y <= cells.y; ++y) {
    for (int x = 0; x <= cells.x; ++x) {
      const glm::dvec2 ray = tangents_at(view, x * cell.x, y * cell.y);
      if (x > 0) finest = std::min(finest, glm::distance(ray, rays.back()) / cell.x);
      if (y > 0) finest = std::min(finest, glm::distance(ray, rays[rays.size() - cells.x - 1]) / cell.y);
      low = glm::min(low, ray);
      high = glm::max(high, ray);
      rays.push_back(ray);
    }
  }

  const glm::dvec2 span = high - low;
  const double pixel = std::max({finest / oversampling, std::sqrt(span.x * span.y / most_pixels),
                                 std::max(span.x, span.y) / longest_side});
  const glm::ivec2 pixels(glm::ceil(span / pixel + 2 * margin));
  low -= margin * pixel;
  high = low + glm::dvec2(pixels) * pixel;
  Warp warp{{view.eye, {low.x, high.x, -high.y, -low.y}, pixels.x, pixels.y}, cells, {}};
  warp.places.reserve(rays.size());
  for (const glm::dvec2& ray : rays) warp.places.emplace_back((ray - low) / pixel);
  return warp;
}

}  // namespace earthrise::optics

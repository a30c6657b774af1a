#include "render/shadows/fitted_windows.h"

#include <algorithm>

namespace earthrise::render {
namespace {

/// Of a map, around its edge.
constexpr double fitted_edge = 0.02;

struct MapSquare {
  glm::dvec2 middle;
  double half;
};

/// Around those that lead and are no further. Its size takes few values, so that shadows seldom shimmer.
MapSquare square_around(std::span<const BoxedCaster> casters, double distance) {
  glm::dvec2 low(HUGE_VAL);
  glm::dvec2 high(-HUGE_VAL);
  for (const BoxedCaster& caster : casters) {
    if (!caster.leads || caster.distance > distance) continue;
    low = glm::min(low, glm::dvec2(caster.low));
    high = glm::max(high, glm::dvec2(caster.high));
  }
  const double half = std::max({high.x - low.x, high.y - low.y, 1e-6}) / (2 - 6 * fitted_edge);
  return {(low + high) / 2.0, std::exp2(std::ceil(4 * std::log2(half)) / 4)};
}

ShadowWindow window_over(const MapSquare& square, std::span<const BoxedCaster> casters,
                         const Fitting& fitting) {
  ShadowWindow window{.texel = 2 * square.half / fitting.side, .reach = -HUGE_VAL, .edge = fitted_edge};
  const glm::dvec2 middle =
      fitting.anchor + glm::round((square.middle - fitting.anchor) / window.texel) * window.texel;
  glm::dvec2 depths(HUGE_VAL, -HUGE_VAL);
  for (const BoxedCaster& caster : casters) {
    const glm::dvec2 gap = glm::max(glm::dvec2(caster.low) - middle, middle - glm::dvec2(caster.high));
    if (std::max(gap.x, gap.y) > square.half) continue;
    window.casters.push_back(caster.entity);
    depths = {std::min(depths.x, caster.low.z), std::max(depths.y, caster.high.z)};
  }
  window.map_from_offset =
      map_of_box(fitting.axes, {middle, (depths.x + depths.y) / 2},
                 {square.half, square.half, (depths.y - depths.x) / 2 + square.half / 8});
  return window;
}

}  // namespace

std::vector<ShadowWindow> fitted_windows(std::span<const BoxedCaster> casters, const Fitting& fitting) {
  double nearest = HUGE_VAL;
  for (const BoxedCaster& caster : casters)
    nearest = caster.leads ? std::min(nearest, caster.distance) : nearest;
  if (!std::isfinite(nearest)) return {};

  const MapSquare whole = square_around(casters, HUGE_VAL);
  const double fine_enough = 0.75 * fitting.side * fitting.pixel_angle * nearest;
  std::vector<MapSquare> squares;
  const auto offer = [&](const MapSquare& square) {
    if (std::ssize(squares) + 1 < fitting.most_windows && 1.6 * square.half < whole.half &&
        (squares.empty() || square.half > 1.6 * squares.back().half))
      squares.push_back(square);
  };
  for (int step = 0; step < 4 && whole.half > fine_enough; ++step)
    offer(square_around(casters, nearest * (fitting.most_windows > 2 ? 2 : 3) * std::pow(3, step)));
  // Within one large thing, such as a landscape, there is nothing small to fit a window to.
  const auto surrounds_eye = [](const BoxedCaster& caster) {
    return caster.leads && caster.distance < 2 * caster.entity->radius;
  };
  if (std::ranges::any_of(casters, surrounds_eye)) offer({{0, 0}, whole.half / 4});
  squares.push_back(whole);

  std::vector<ShadowWindow> windows;
  for (const MapSquare& square : squares) {
    ShadowWindow window = window_over(square, casters, fitting);
    if (!window.casters.empty()) windows.push_back(std::move(window));
  }
  return windows;
}

}  // namespace earthrise::render

#include "terrain/shadows/profile.h"

#include "terrain/shadows/clearance_map.h"

namespace earthrise::terrain {
namespace {

constexpr int stretch_places = 32;
/// Places are at most this share of their distance apart, which keeps the skyline within about 0.1 degrees.
constexpr double coarsest_share = 1.0 / 128;
/// Or this share, while four of them still lie between two posts.
constexpr double coarsest_share_between_posts = 1.0 / 16;

glm::dvec2 place_at(double elevation) { return {std::sin(elevation), std::cos(elevation)}; }

/// Whether ground of one height, between two values of e, can come near the light for any receiver.
bool may_matter(const Swath& swath, double from, double to, double height) {
  const double sure = glm::radians(double{sure_clearance});
  const glm::dvec2 blocker = place_at(std::clamp(sure, from, to)) * (swath.radius + height);
  const glm::dvec2 normal = place_at(sure);
  const double least = std::min(std::cos(swath.back - sure), std::cos(swath.front - sure));
  return glm::dot(blocker, normal) > least * (swath.radius + swath.lowest);
}

/// A height that the ground under a swath's lines stays below, between two values of e.
double ceiling_between(ReliefReader& relief, const Swath& swath, double from, double to, int level) {
  const int coarse = std::max(level - 2, 0);
  const double stride = cell_angle(coarse) * plot_cells / 2;
  const int steps = static_cast<int>(std::ceil((to - from) / stride));
  const int turns =
      static_cast<int>(std::ceil(swath.half_turn * std::cos(std::clamp(0.0, from, to)) / stride));
  double ceiling = lowest_ground;
  for (int turn = -turns; turn <= turns; ++turn) {
    const glm::dvec3 across = swath.across_turned(swath.half_turn * turn / std::max(turns, 1));
    for (int step = 0; step <= steps; ++step) {
      const glm::dvec2 place = place_at(std::lerp(from, to, static_cast<double>(step) / steps));
      const CubePoint point = cube_point_of(swath.light * place.x + across * place.y);
      const HeightPage& page = relief.page(point, coarse);
      const HeightBounds& bounds = page.bounds(HeightPage::plot_of(page.cell_of(point.at)));
      ceiling = std::max(
          ceiling, bounds.highest + 2.0 * bounds.roughness + page.spacing * std::min(bounds.steepest, 1.0F));
    }
  }
  return ceiling;
}

/// The widest step that will do for the stretch that starts at `from`.
double widest_step(ReliefReader& relief, const Swath& swath, double from) {
  const double distance = from - swath.front;
  const glm::dvec2 place = place_at(from);
  const Cap around{swath.light * place.x + swath.across * place.y,
                   swath.half_turn * place.y + distance * coarsest_share_between_posts * stretch_places};
  const double post = relief.layers().finest_shape(around) / swath.radius;
  return std::max((distance - swath.near) * coarsest_share,
                  std::min(distance * coarsest_share_between_posts, post / 4));
}

void sample_straight(ReliefReader& relief, int level, const CubePoint& start, glm::dvec2 step,
                     std::span<double> heights) {
  const glm::dvec2 cells_per_step = step * static_cast<double>(int64_t{page_cells} << level);
  for (size_t i = 0; i < heights.size();) {
    const CubePoint point{start.face, start.at + step * static_cast<double>(i)};
    const HeightPage& page = relief.page(point, level);
    glm::dvec2 cell = page.cell_of(point.at);
    do {
      heights[i++] = page.height(cell);
      cell += cells_per_step;
    } while (i < heights.size() && std::min(cell.x, cell.y) >= 0 && std::max(cell.x, cell.y) <= page_cells);
  }
}

}  // namespace

Stretch::Stretch(int page_level, int64_t first_multiple, int count)
    : level(page_level), first(first_multiple), places(count) {
  for (int i = 0; i < count; ++i) places[i] = place_at(static_cast<double>(first + i) * cell_angle(level));
}

std::vector<Stretch> stretches_ahead(ReliefReader& relief, const Swath& swath, int level) {
  constexpr double zenith = std::numbers::pi / 2;
  std::vector<Stretch> stretches;
  for (double from = swath.front; from < zenith && may_matter(swath, from, zenith, highest_ground);) {
    if (level > 0 && cell_angle(level - 1) <= widest_step(relief, swath, from)) --level;
    const double step = cell_angle(level);
    const auto first = static_cast<int64_t>(std::floor(from / step + 1.25));
    const double to = static_cast<double>(first + stretch_places - 1) * step;
    if (may_matter(swath, from, to, highest_ground) &&
        may_matter(swath, from, to, ceiling_between(relief, swath, from, to, level))) {
      stretches.emplace_back(level, first, stretch_places);
    }
    from = to;
  }
  return stretches;
}

double fade_to_coarser(const Swath& swath, int level, double elevation) {
  const double distance = elevation - swath.front - swath.near;
  return level == 0 ? 0 : std::clamp(distance * coarsest_share / cell_angle(level) - 1, 0.0, 1.0);
}

void sample_stretch(ReliefReader& relief, const Stretch& stretch, const glm::dvec3& light,
                    const glm::dvec3& across, std::span<double> heights) {
  const auto point_of = [&](int i) {
    return cube_point_of(light * stretch.places[i].x + across * stretch.places[i].y);
  };
  // Over so many places a line is straight on the cube's face, to a hundredth of a cell.
  const int run = 1 << std::clamp(stretch.level - 3, 0, 5);
  const int last = static_cast<int>(stretch.places.size()) - 1;
  CubePoint start = point_of(0);
  for (int first = 0; first <= last; first += run) {
    const int end = std::min(first + run, last);
    const CubePoint finish = point_of(end);
    const std::span part = heights.subspan(first, std::min(run, last + 1 - first));
    if (start.face == finish.face) {
      sample_straight(relief, stretch.level, start, (finish.at - start.at) / std::max<double>(end - first, 1),
                      part);
    } else {
      for (size_t i = 0; i < part.size(); ++i)
        sample_straight(relief, stretch.level, point_of(first + i), {0, 0}, part.subspan(i, 1));
    }
    start = finish;
  }
}

}  // namespace earthrise::terrain

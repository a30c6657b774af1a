#include "terrain/shadows/clearance_map.h"

#include <cassert>

#include "terrain/shadows/sweep.h"

namespace earthrise::terrain {
namespace {

/// A light lower than the first reaches no peak, and one higher than the second casts no shadow.
constexpr double deepest_light = glm::radians(-14.0);
constexpr double highest_light = glm::radians(80.0);
/// A tile is wholly lit or dark if no texel is closer to 0 than this.
constexpr float constant_clearance = 3;

/// The tile with its gutter.
Cap extent_with_gutter(const TileKey& key) {
  const double gutter = static_cast<double>(texture_gutter) / texture_span;
  return patch_of_tile(key, -gutter, 1 + 2 * gutter, 2, 0).extent;
}

/// Pages have a little more cells across a tile than its map has texels.
int page_level_for(const TileKey& key, int side) {
  return key.level + std::countr_zero(static_cast<unsigned>(side / page_cells));
}

/// Calls `visit` with the bounds of the plots under a swath's lines between two values of e, while it returns
/// true.
template <class Visit>
bool all_plots(ReliefReader& relief, const Swath& swath, double from, double to, int level, Visit&& visit) {
  const double stride = cell_angle(level) * plot_cells / 2;
  const int steps = static_cast<int>(std::ceil((to - from) / stride));
  const int turns = static_cast<int>(std::ceil(swath.half_turn * std::cos(from) / stride));
  for (int turn = -turns; turn <= turns; ++turn) {
    const glm::dvec3 across = swath.across_turned(swath.half_turn * turn / turns);
    for (int step = 0; step <= steps; ++step) {
      const double elevation = std::lerp(from, to, static_cast<double>(step) / steps);
      const CubePoint point = cube_point_of(swath.light * std::sin(elevation) + across * std::cos(elevation));
      const HeightPage& page = relief.page(point, level);
      if (!visit(page.bounds(HeightPage::plot_of(page.cell_of(point.at))))) return false;
    }
  }
  return true;
}

/// Whether all slopes are well under the light, on a tile and as far ahead as anything is tall enough to
/// matter. Only worth asking if pages coarser than `map_level` already show all of the data.
bool is_gentle(ReliefReader& relief, const Cap& extent, const glm::dvec3& light, int map_level) {
  const double elevation = elevation_of(light, extent.centre);
  const double spare = elevation - extent.angle - glm::radians(sure_clearance);
  if (spare < glm::radians(5.0) || elevation + 2 * extent.angle > std::numbers::pi / 2) return false;
  const double radius = relief.body().equatorial_radius;
  const Cap around{extent.centre, extent.angle + highest_ground / std::tan(spare) / radius};
  const double post = relief.layers().finest_shape(around) / radius;
  int level = map_level;
  while (level > 6 && cell_angle(level - 1) <= post / 2) --level;
  if (level == map_level) return false;

  Swath swath{.light = light,
              .across = level_towards(extent.centre, light),
              .half_turn = std::asin(std::sin(extent.angle) / std::cos(elevation)),
              .back = elevation - extent.angle,
              .front = elevation + extent.angle,
              .lowest = INFINITY,
              .radius = radius};
  const auto gentle = [&](const HeightBounds& plot) {
    swath.lowest = std::min<double>(swath.lowest, plot.lowest - plot.roughness);
    return 1.25 * plot.steepest < std::tan(spare);
  };
  if (!all_plots(relief, swath, swath.back, swath.front, level, gentle)) return false;
  const std::vector<Stretch> ahead = stretches_ahead(relief, swath, level);
  if (ahead.empty()) return true;
  const glm::dvec2 last = ahead.back().places.back();
  return ahead.back().level == level &&
         all_plots(relief, swath, swath.front, std::atan2(last.x, last.y), level, gentle);
}

/// `Fan::locate` for each texel. Away from the point under the light it is nearly linear over a small tile.
Grid<glm::dvec2> locate_texels(const Fan& fan, const TileKey& key, int side) {
  const Cap extent = extent_with_gutter(key);
  const bool linear = key.level >= 4 && elevation_of(fan.light, extent.centre) < glm::radians(70.0);
  const int stride = linear ? 8 : 1;
  const double texel = static_cast<double>(texture_side) / texture_span / side;
  const double first = texel / 2 - static_cast<double>(texture_gutter) / texture_span;
  const Patch lattice = patch_of_tile(key, first, texel * stride, side / stride + 1, 0);
  const double middle_line = fan.locate(extent.centre, 0).x;
  Grid<glm::dvec2> located{glm::ivec2(lattice.side)};
  std::ranges::transform(lattice.up, located.cells.begin(),
                         [&](const glm::dvec3& up) { return fan.locate(up, middle_line); });

  Grid<glm::dvec2> texels{glm::ivec2(side)};
  for (int y = 0; y < side; ++y) {
    const double down = static_cast<double>(y % stride) / stride;
    const auto in_column = [&](int column) {
      return glm::mix(located.at(column, y / stride), located.at(column, y / stride + 1), down);
    };
    for (int column = 0; column < side / stride; ++column) {
      const glm::dvec2 start = in_column(column);
      const glm::dvec2 step = (in_column(column + 1) - start) / static_cast<double>(stride);
      for (int i = 0; i < stride; ++i)
        texels.at(column * stride + i, y) = start + step * static_cast<double>(i);
    }
  }
  return texels;
}

/// Degrees at each texel of a mipmap, from its own level of the data.
Grid<float> sweep_mipmap(ReliefReader& relief, const TileKey& key, const glm::dvec3& light, int side) {
  const Cap extent = extent_with_gutter(key);
  const Fan fan(light, page_level_for(key, side), elevation_of(light, extent.centre) - extent.angle);
  const Grid<glm::dvec2> texels = locate_texels(fan, key, side);
  const double deepest = deepest_light / cell_angle(fan.level);
  const double highest = highest_light / cell_angle(fan.level);

  Grid<float> clearances(texels.size);
  glm::dvec2 low(INFINITY);
  glm::dvec2 high(-INFINITY);
  for (size_t i = 0; i < texels.cells.size(); ++i) {
    const glm::dvec2 texel = texels.cells[i];
    if (texel.y < deepest || texel.y > highest) {
      clearances.cells[i] = texel.y < deepest ? -clearance_range : clearance_range;
    } else {
      low = glm::min(low, texel);
      high = glm::max(high, texel);
    }
  }
  if (low.x > high.x) return clearances;

  low = glm::floor(low);
  const glm::ivec2 size = glm::ivec2(high - low) + 2;
  const Grid<float> swept = sweep_clearances(relief, fan, glm::i64vec2(low), {size.y, size.x});
  for (size_t i = 0; i < texels.cells.size(); ++i) {
    const glm::dvec2 at = texels.cells[i] - low;
    if (clearances.cells[i] == 0) clearances.cells[i] = swept.bilinear<float>({at.y, at.x});
  }
  return clearances;
}

Grid<float> averaged_mipmap(const Grid<float>& fine) {
  Grid<float> coarse(fine.size / 2);
  for (int y = 0; y < fine.size.y; ++y) {
    for (int x = 0; x < fine.size.x; ++x) coarse.at(x / 2, y / 2) += fine.at(x, y) / 4;
  }
  return coarse;
}

void append_clearances(const Grid<float>& degrees, std::vector<uint16_t>& texels) {
  for (const float clearance : degrees.cells) {
    const float unit = std::clamp(clearance / (2 * clearance_range) + 0.5F, 0.0F, 1.0F);
    texels.push_back(static_cast<uint16_t>(std::lrint(unit * 65535)));
  }
}

}  // namespace

ClearanceMap make_clearance_map(ReliefReader& relief, const TileKey& key, const glm::dvec3& light, int side) {
  assert(side == texture_side || side == texture_side / 2);
  ClearanceMap map{.key = key, .light = light, .side = side};
  const auto constant = [&](bool lit) {
    map.constant = lit ? clearance_range : -clearance_range;
    return map;
  };
  const Cap extent = extent_with_gutter(key);
  const double elevation = elevation_of(light, extent.centre);
  if (elevation + extent.angle < deepest_light) return constant(false);
  if (elevation - extent.angle > highest_light || is_gentle(relief, extent, light, page_level_for(key, side)))
    return constant(true);

  Grid<float> degrees = sweep_mipmap(relief, key, light, side);
  const auto [least, most] = std::ranges::minmax(degrees.cells);
  if (least > constant_clearance || most < -constant_clearance) return constant(least > 0);

  map.texels.reserve(side * side * 4 / 3);
  for (int mipmap = 0; mipmap < map.mipmaps(); ++mipmap) {
    if (mipmap > 0)
      degrees = mipmap == 1 ? sweep_mipmap(relief, key, light, side / 2) : averaged_mipmap(degrees);
    append_clearances(degrees, map.texels);
  }
  return map;
}

}  // namespace earthrise::terrain

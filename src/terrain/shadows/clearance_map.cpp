#include "terrain/shadows/clearance_map.h"

#include <cassert>
#include <glm/gtc/vec1.hpp>

#include "terrain/shadows/rock_shadows.h"
#include "terrain/tiles/noise.h"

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

/// `Fan::locate` for each place of a grid. Away from the point under the light it is nearly linear over a
/// small tile.
Grid<glm::dvec2> locate_texels(const Fan& fan, const TileGrid& grid, const Cap& extent) {
  const bool linear = grid.key.level >= 4 && elevation_of(fan.light, extent.centre) < glm::radians(70.0);
  const int stride = linear ? 8 : 1;
  const Patch lattice =
      patch_of_tile(grid.key, grid.first, grid.step * stride, (grid.side - 1) / stride + 2, 0);
  const double middle_line = fan.locate(extent.centre, 0).x;
  Grid<glm::dvec2> located{glm::ivec2(lattice.side)};
  std::ranges::transform(lattice.up, located.cells.begin(),
                         [&](const glm::dvec3& up) { return fan.locate(up, middle_line); });

  Grid<glm::dvec2> texels{glm::ivec2(grid.side)};
  for (int y = 0; y < grid.side; ++y) {
    const double down = static_cast<double>(y % stride) / stride;
    const auto in_column = [&](int column) {
      return glm::mix(located.at(column, y / stride), located.at(column, y / stride + 1), down);
    };
    for (int x = 0; x < grid.side; x += stride) {
      const glm::dvec2 start = in_column(x / stride);
      const glm::dvec2 step = (in_column(x / stride + 1) - start) / static_cast<double>(stride);
      for (int i = 0; i < std::min(stride, grid.side - x); ++i)
        texels.at(x + i, y) = start + step * static_cast<double>(i);
    }
  }
  return texels;
}

/// What a sweep gives for a place: with rocks, four numbers.
template <int channels>
using Swept = glm::vec<channels, float>;

/// At each place of a grid, from one level of pages.
template <int channels>
Grid<Swept<channels>> sweep_grid(ReliefReader& relief, const TileGrid& grid, const glm::dvec3& light,
                                 int level) {
  const Cap extent = extent_with_gutter(grid.key);
  const Fan fan(light, level, elevation_of(light, extent.centre) - extent.angle);
  const Grid<glm::dvec2> texels = locate_texels(fan, grid, extent);
  const double deepest = deepest_light / cell_angle(fan.level);
  const double highest = highest_light / cell_angle(fan.level);

  Grid<Swept<channels>> clearances(texels.size, Swept<channels>(0));
  glm::dvec2 low(INFINITY);
  glm::dvec2 high(-INFINITY);
  for (size_t i = 0; i < texels.cells.size(); ++i) {
    const glm::dvec2 texel = texels.cells[i];
    if (texel.y < deepest || texel.y > highest) {
      clearances.cells[i].x = texel.y < deepest ? -clearance_range : clearance_range;
    } else {
      low = glm::min(low, texel);
      high = glm::max(high, texel);
    }
  }
  if (low.x > high.x) return clearances;

  low = glm::floor(low);
  const glm::ivec2 size = glm::ivec2(high - low) + 2;
  const auto resample = [&](const auto& swept) {
    for (size_t i = 0; i < texels.cells.size(); ++i) {
      const glm::dvec2 at = texels.cells[i] - low;
      if (clearances.cells[i].x == 0)
        clearances.cells[i] = swept.template bilinear<Swept<channels>>({at.y, at.x});
    }
  };
  if constexpr (channels == 1) {
    resample(sweep_clearances(relief, fan, glm::i64vec2(low), {size.y, size.x}));
  } else {
    resample(sweep_with_rocks(relief, fan, glm::i64vec2(low), {size.y, size.x}));
  }
  return clearances;
}

/// Each mipmap comes from its own level of the data.
template <int channels>
Grid<Swept<channels>> sweep_mipmap(ReliefReader& relief, const ClearanceMap& map, int side) {
  const double texel = static_cast<double>(texture_side) / texture_span / side;
  return sweep_grid<channels>(
      relief, {map.key, texel / 2 - static_cast<double>(texture_gutter) / texture_span, texel, side},
      map.light, page_level_for(map.key, side));
}

template <class Cell>
Grid<Cell> averaged_mipmap(const Grid<Cell>& fine) {
  Grid<Cell> coarse(fine.size / 2, Cell(0));
  for (int y = 0; y < fine.size.y; ++y) {
    for (int x = 0; x < fine.size.x; ++x) coarse.at(x / 2, y / 2) += fine.at(x, y) / 4.0F;
  }
  return coarse;
}

template <int channels>
void append_clearances(const Grid<Swept<channels>>& swept, std::vector<uint16_t>& texels) {
  for (Swept<channels> units : swept.cells) {
    units.x = units.x / (2 * clearance_range) + 0.5F;
    for (int i = 0; i < channels; ++i)
      texels.push_back(static_cast<uint16_t>(std::lrint(std::clamp(units[i], 0.0F, 1.0F) * 65535)));
  }
}

bool is_surely_lit(Swept<1> place) { return place.x > constant_clearance; }
bool is_surely_lit(const Swept<4>& place) { return place.x > constant_clearance && place.y + place.z == 0; }
bool is_surely_dark(Swept<1> place) { return place.x < -constant_clearance; }
/// A rock may reach out of a shadow that is less than 8 m deep.
bool is_surely_dark(const Swept<4>& place) { return place.x < -constant_clearance && place.w > 0.6F; }

/// Gives it texels, or else a constant.
template <int channels>
void fill_map(ReliefReader& relief, ClearanceMap& map) {
  Grid<Swept<channels>> swept = sweep_mipmap<channels>(relief, map, map.side);
  if (std::ranges::all_of(swept.cells, [](const auto& place) { return is_surely_lit(place); }))
    map.constant = clearance_range;
  if (std::ranges::all_of(swept.cells, [](const auto& place) { return is_surely_dark(place); }))
    map.constant = -clearance_range;
  if (map.constant != 0) return;

  map.texels.reserve(map.side * map.side * channels * 4 / 3);
  for (int mipmap = 0; mipmap < map.mipmaps(); ++mipmap) {
    if (mipmap > 0)
      swept = mipmap == 1 ? sweep_mipmap<channels>(relief, map, map.side / 2) : averaged_mipmap(swept);
    append_clearances<channels>(swept, map.texels);
  }
}

}  // namespace

uint32_t clearance_channels(const Layers& layers) { return layers.moonscape() != nullptr ? 4 : 1; }

Grid<float> clearances_of_page(ReliefReader& relief, const TileKey& page, const glm::dvec3& light) {
  Grid<float> degrees{glm::ivec2(page_side)};
  std::ranges::transform(
      sweep_grid<1>(relief, {page, 0, 1.0 / page_cells, page_side}, light, page.level).cells,
      degrees.cells.begin(), [](Swept<1> place) { return place.x; });
  return degrees;
}

ClearanceMap make_clearance_map(ReliefReader& relief, const TileKey& key, const glm::dvec3& light, int side) {
  assert(side == texture_side || side == texture_side / 2);
  ClearanceMap map{.key = key, .light = light, .side = side};
  const Cap extent = extent_with_gutter(key);
  const double elevation = elevation_of(light, extent.centre);
  if (elevation + extent.angle < deepest_light) {
    map.constant = -clearance_range;
  } else if (elevation - extent.angle > highest_light ||
             is_gentle(relief, extent, light, page_level_for(key, side))) {
    map.constant = clearance_range;
  } else if (relief.layers().moonscape() != nullptr) {
    fill_map<4>(relief, map);
  } else {
    fill_map<1>(relief, map);
  }
  return map;
}

}  // namespace earthrise::terrain

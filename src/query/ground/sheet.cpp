#include "query/ground/sheet.h"

#include <algorithm>

#include "terrain/moonscape/moonscape.h"

namespace earthrise::query {
namespace {

using terrain::Grid;

/// Metres by which the middle of a cell that counts as bilinear may be off. Bounds have as much to spare.
constexpr float bilinear_tolerance = 0.01F;

struct Sounding {
  /// The solid ground, and that or the water over it, above sea level.
  double height = 0;
  double surface = 0;
  Terrain terrain;
};

/// Calls `take(index, up, sounding)` for `count` places a post apart.
template <class Take>
void sound(const terrain::Layers& layers, const Sheet& sheet, double offset, glm::ivec2 count, Take take) {
  const int longer = std::max(count.x, count.y);
  const int side = (longer - 1) / ((longer - 1) / 32 + 1) + 1;
  for (int top = 0; top < count.y; top += side) {
    for (int left = 0; left < count.x; left += side) {
      const Samples samples(layers, sheet, glm::dvec2(left, top) + offset, 1, side);
      for (int y = 0; y < std::min(side, count.y - top); ++y) {
        for (int x = 0; x < std::min(side, count.x - left); ++x) {
          const terrain::HeightSample& sample = samples.heights[y * side + x];
          const Terrain terrain{is_inlay(layers, sample.source), sample.under_sea, sample.source != nullptr};
          take(glm::ivec2(left + x, top + y), samples.up[y * side + x],
               Sounding{sample.height, sample.surface(), terrain});
        }
      }
    }
  }
}

/// At each place, the greatest of the cells from `stride` times it plus `first` to that plus `last`.
Grid<float> greatest_around(Grid<float> grid, int stride, int first, int last) {
  for (int pass = 0; pass < 2; ++pass) {
    Grid<float> turned({grid.size.y, (grid.size.x - 1) / stride + 1});
    for (int y = 0; y < grid.size.y; ++y) {
      const float* row = &grid.at(0, y);
      for (int x = 0; x < turned.size.y; ++x) {
        float greatest = -INFINITY;
        for (int i = std::max(x * stride + first, 0); i <= std::min(x * stride + last, grid.size.x - 1); ++i)
          greatest = std::max(greatest, row[i]);
        turned.at(y, x) = greatest;
      }
    }
    grid = std::move(turned);
  }
  return grid;
}

struct Posts {
  Grid<Sounding> soundings;
  /// The ground or the sea over it, over the sheet's base.
  Grid<float> surface;
};

/// Sets the sheet's base and bed.
Posts lay_posts(const terrain::Layers& layers, Sheet& sheet) {
  const glm::ivec2 size = sheet.chart.cells + 1;
  Posts posts{Grid<Sounding>(size), Grid<float>(size)};
  Grid<double> sea_levels(size);
  sheet.base = HUGE_VAL;
  sound(layers, sheet, 0, size, [&](glm::ivec2 post, const glm::dvec3& up, const Sounding& sounding) {
    const double sea_level = sea_levels.at(post.x, post.y) = layers.planet().sea_level(lat_lon_of(up));
    posts.soundings.at(post.x, post.y) = sounding;
    sheet.base = std::min(sheet.base, sea_level + sounding.surface);
    if (sounding.terrain.is_sea && sheet.bed.cells.empty()) sheet.bed = Grid<float>(size);
  });
  for (size_t i = 0; i < sea_levels.cells.size(); ++i) {
    const auto& [height, surface, terrain] = posts.soundings.cells[i];
    posts.surface.cells[i] = static_cast<float>(sea_levels.cells[i] + surface - sheet.base);
    if (!sheet.bed.cells.empty())
      sheet.bed.cells[i] = static_cast<float>(sea_levels.cells[i] + height - sheet.base);
  }
  return posts;
}

/// Compares the middle of each cell with its corners. Returns by how much they disagree, or 0 if they do not.
Grid<float> survey_cells(const terrain::Layers& layers, const Grid<Sounding>& posts, Sheet& sheet) {
  Grid<float> errors(sheet.chart.cells);
  sheet.terrains = Grid<Terrain>(errors.size);
  if (const terrain::Moonscape* moonscape = layers.moonscape()) {
    // Bounds take three times this, which is more than the rims of the craters that the posts do not show.
    return Grid<float>(errors.size, static_cast<float>(0.045 * sheet.chart.diagonal +
                                                       moonscape->tallest_works(sheet.square.extent()) / 3));
  }
  sound(layers, sheet, 0.5, errors.size, [&](glm::ivec2 cell, const glm::dvec3&, const Sounding& middle) {
    double mean = 0;
    bool is_alike = !middle.terrain.is_rough;
    for (int i = 0; i < 4; ++i) {
      const Sounding& corner = posts.at(cell.x + (i & 1), cell.y + (i >> 1));
      mean += corner.height / 4;
      is_alike = is_alike && corner.terrain == middle.terrain;
    }
    const auto error = static_cast<float>(std::abs(middle.height - mean));
    sheet.terrains.at(cell.x, cell.y) = middle.terrain;
    if (!is_alike || error > bilinear_tolerance) errors.at(cell.x, cell.y) = error + bilinear_tolerance;
  });
  return errors;
}

/// Returns the top of each cell. One beside a cell that disagrees is rough too, since its own middle may
/// agree by chance.
Grid<float> bound_cells(const Grid<float>& surface, const Grid<float>& errors, Sheet& sheet) {
  Grid<float> tops = greatest_around(surface, 1, 0, 1);
  if (std::ranges::max(errors.cells) > 0) {
    const Grid<float> errors_around = greatest_around(errors, 1, -1, 1);
    const Grid<float> tops_around = greatest_around(tops, 1, -1, 1);
    for (int y = 0; y < errors.size.y; ++y) {
      for (int x = 0; x < errors.size.x; ++x) {
        if (errors_around.at(x, y) == 0) continue;
        sheet.terrains.at(x, y) = {.is_rough = true};
        tops.at(x, y) = tops_around.at(x, y) + 3 * errors_around.at(x, y);
      }
    }
  }
  for (float& top : tops.cells) top += bilinear_tolerance;
  return tops;
}

/// The lattice lies askew, so up to half of it is beyond the square.
double highest_in_square(const Grid<float>& tops, const Chart& chart) {
  const glm::dmat2 local_from_post = glm::inverse(chart.slopes_at({0, 0}));
  const glm::dvec2 reach = 1.03 * Chart::reach + glm::abs(local_from_post[0]) + glm::abs(local_from_post[1]);
  float highest = 0;
  for (int y = 0; y < tops.size.y; ++y) {
    for (int x = 0; x < tops.size.x; ++x) {
      const glm::dvec2 local = glm::abs(local_from_post * (glm::dvec2(x, y) - chart.terms[0]));
      if (local.x <= reach.x && local.y <= reach.y) highest = std::max(highest, tops.at(x, y));
    }
  }
  return highest;
}

void pack(const Grid<float>& surface, const Grid<float>& tops, Sheet& sheet) {
  sheet.highest = highest_in_square(tops, sheet.chart);
  sheet.step = std::ranges::max(tops.cells) / 254.0;
  sheet.per_step = 1 / sheet.step;
  const auto steps_over = [&](float height) { return static_cast<uint8_t>(height * sheet.per_step + 1); };

  const Grid<float> blocks =
      greatest_around(tops, Sheet::block_stride, 0, Sheet::block_stride + Sheet::block_span - 1);
  sheet.block_tops = Grid<uint8_t>(blocks.size);
  std::ranges::transform(blocks.cells, sheet.block_tops.cells.begin(), steps_over);
  sheet.posts = Grid<Post>(surface.size);
  std::ranges::transform(greatest_around(tops, 1, 0, 1).cells, surface.cells, sheet.posts.cells.begin(),
                         [&](float top, float height) {
                           const double parts = height * sheet.per_step * Post::parts_of_a_step;
                           return Post{steps_over(top), static_cast<uint32_t>(std::lrint(parts))};
                         });
  sheet.everywhere = sheet.terrains.cells.front();
  if (std::ranges::all_of(sheet.terrains.cells, [&](Terrain cell) { return cell == sheet.everywhere; }))
    sheet.terrains = {};
}

}  // namespace

Samples::Samples(const terrain::Layers& layers, const Sheet& sheet, glm::dvec2 first, double step, int side) {
  // With no spacing at all, PROJ would transform every place.
  constexpr double spacing = 0.005;
  terrain::Patch patch{side, std::vector<glm::dvec3>(static_cast<size_t>(side) * side), spacing};
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) patch.up[y * side + x] = sheet.up_at(first + glm::dvec2(x, y) * step);
  }
  patch.extent = {sheet.up_at(first + (side - 1) * step / 2),
                  side * step * sheet.chart.diagonal / 2 / layers.planet().body().equatorial_radius};
  terrain::Reading reading;
  heights = layers.heights(patch, terrain::Filter::bilinear, reading, step * sheet.chart.diagonal / 2);
  up = std::move(patch.up);
}

std::shared_ptr<const Sheet> make_sheet(const terrain::Layers& layers, const terrain::TileKey& key) {
  const std::optional<Chart> chart = make_chart(layers, key);
  if (!chart) return nullptr;
  auto sheet = std::make_shared<Sheet>(Sheet{.key = key, .square = Square(key), .chart = *chart});
  const auto [soundings, surface] = lay_posts(layers, *sheet);
  pack(surface, bound_cells(surface, survey_cells(layers, soundings, *sheet), *sheet), *sheet);
  return sheet;
}

}  // namespace earthrise::query

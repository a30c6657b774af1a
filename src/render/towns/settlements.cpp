#include "render/towns/settlements.h"

#include <algorithm>
#include <glm/gtc/packing.hpp>
#include <numeric>

#include "terrain/raster/grid.h"
#include "terrain/tiles/noise.h"

namespace earthrise::render {
namespace {

using terrain::Grid;

constexpr int lattice_cells = 16;
constexpr int cell_texels = settlements_side / lattice_cells;

/// In 0..1.
float town_roll(int x, int y, int which) {
  return static_cast<float>(terrain::hash_of({x, y, which}, 31) >> 8) / 0x1p24F;
}

/// Value noise of about 1 either side of 0, from `coarsest` waves across the texture to the finest that fit.
/// Each octave is `gain` times as strong as the last.
Grid<float> rough_field(int coarsest, float gain, int seed) {
  Grid<float> field{glm::ivec2(coarsest / 2)};
  float strength = 1;
  for (int side = coarsest; side <= settlements_side; side *= 2) {
    Grid<float> finer{glm::ivec2(side)};
    const int last = side / 2 - 1;
    for (int y = 0; y < side; ++y) {
      const int other_y = (y / 2 + y % 2 * 2 - 1) & last;
      for (int x = 0; x < side; ++x) {
        const int other_x = (x / 2 + x % 2 * 2 - 1) & last;
        finer.at(x, y) = (9 * field.at(x / 2, y / 2) + 3 * field.at(other_x, y / 2) +
                          3 * field.at(x / 2, other_y) + field.at(other_x, other_y)) /
                             16 +
                         strength * (2 * town_roll(x, y, side + seed) - 1);
      }
    }
    field = std::move(finer);
    strength *= gain;
  }
  return field;
}

/// Adds a hill that is round on the ground. `centre` and `radius` are in cells.
void add_town(Grid<float>& pull, const glm::vec2& centre, float radius, float height) {
  constexpr float furthest = 4;
  const glm::vec2 middle = centre * float{cell_texels};
  const float texels = radius * cell_texels;
  const auto reach = static_cast<int>(1.12F * furthest * texels) + 1;
  const glm::ivec2 first = glm::ivec2(middle) - reach;
  for (int y = first.y; y <= first.y + 2 * reach; ++y) {
    for (int x = first.x; x <= first.x + 2 * reach; ++x) {
      const glm::vec2 way = (glm::vec2(x, y) + 0.5F - middle) / texels;
      const float out = glm::length(glm::vec2(way.x - way.y / 2, way.y));
      pull.at(x & (settlements_side - 1), y & (settlements_side - 1)) +=
          height * std::max(1 - out / furthest, 0.0F) / (1 + out * out);
    }
  }
}

/// How much each place draws builders.
Grid<float> pull_of_towns() {
  constexpr int villages = 2600;
  Grid<float> pull{glm::ivec2(settlements_side)};
  for (int y = 0; y < lattice_cells; ++y) {
    for (int x = 0; x < lattice_cells; ++x) {
      const float size = std::pow(town_roll(x, y, 0), 5.0F);
      add_town(pull, glm::vec2(x, y), 0.03F + 0.2F * size, 0.6F + 1.5F * size);
    }
  }
  for (int i = 0; i < villages; ++i) {
    glm::vec2 place = glm::vec2(town_roll(i, 0, 1), town_roll(i, 0, 2)) * float{lattice_cells};
    // Half of them lie on a highway.
    if (i % 6 == 0) place.x = std::round(place.x);
    if (i % 6 == 1) place.y = std::round(place.y);
    if (i % 6 == 2) place.x = place.y + std::round(place.x - place.y);
    const float size = std::pow(town_roll(i, 0, 3) + 0.004F, -0.42F);
    add_town(pull, place, 0.02F * size, 0.5F + 0.9F * town_roll(i, 0, 4));
  }
  const Grid<float> rough = rough_field(32, 0.92F, 1);
  for (size_t i = 0; i < pull.cells.size(); ++i)
    pull.cells[i] = (pull.cells[i] + 0.06F) * std::exp(0.55F * rough.cells[i]);
  return pull;
}

/// The pull that these shares of the ground exceed.
glm::vec4 outskirts_for(const Grid<float>& pull, const glm::vec4& shares) {
  std::vector<float> some;
  for (size_t i = 0; i < pull.cells.size(); i += 37) some.push_back(pull.cells[i]);
  std::ranges::sort(some, std::greater());
  const glm::uvec4 ranks(shares * static_cast<float>(some.size()));
  return {some[ranks.x], some[ranks.y], some[ranks.z], some[ranks.w]};
}

Grid<glm::vec4> settlement_light() {
  const Grid<float> pull = pull_of_towns();
  const glm::vec4 outskirts = outskirts_for(pull, {0.03F, 0.24F, 0.84F, 0.97F});
  const Grid<float> rivers = rough_field(16, 0.5F, 2);
  const Grid<float> trade = rough_field(256, 0.9F, 3);
  Grid<glm::vec4> light(pull.size);
  for (size_t i = 0; i < light.cells.size(); ++i) {
    const glm::vec4 depth = pull.cells[i] / outskirts;
    const glm::vec4 cores = glm::min(depth, glm::vec4(3, 8, 24, 30)) * glm::vec4(1, 0.6F, 0.15F, 0.04F);
    light.cells[i] = glm::smoothstep(0.8F, 1.25F, depth) * (0.4F + cores) * std::exp(0.9F * trade.cells[i]) *
                     glm::smoothstep(0.01F, 0.035F, std::abs(rivers.cells[i]));
  }
  const auto sum = std::accumulate(light.cells.begin(), light.cells.end(), glm::dvec4(0),
                                   [](const glm::dvec4& a, const glm::vec4& b) { return a + glm::dvec4(b); });
  const glm::vec4 scale(static_cast<double>(light.cells.size()) / sum);
  for (glm::vec4& texel : light.cells) texel *= scale;
  return light;
}

}  // namespace

std::vector<uint64_t> settlement_mipmaps() {
  Grid<glm::vec4> light = settlement_light();
  std::vector<uint64_t> mipmaps;
  for (int side = settlements_side; side > 0; side /= 2) {
    Grid<glm::vec4> halved(glm::ivec2((side + 1) / 2), glm::vec4(0));
    // What is left in the smallest mipmaps would show as a pattern where the texture repeats.
    const float contrast = std::clamp(static_cast<float>(side - 8) / 56, 0.0F, 1.0F);
    for (int y = 0; y < side; ++y) {
      for (int x = 0; x < side; ++x) {
        mipmaps.push_back(glm::packHalf4x16(glm::mix(glm::vec4(1), light.at(x, y), contrast)));
        halved.at(x / 2, y / 2) += light.at(x, y) / 4.0F;
      }
    }
    light = std::move(halved);
  }
  return mipmaps;
}

}  // namespace earthrise::render

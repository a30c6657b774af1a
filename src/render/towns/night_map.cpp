#include "render/towns/night_map.h"

#include <algorithm>
#include <cmath>

namespace earthrise::render {
namespace {

using terrain::Grid;

constexpr int night_block_side = 4;

float value_of_light(float light) { return std::sqrt(std::sqrt(light)); }

/// Takes from red the most that unlit land of each pixel's blue could have.
Grid<float> lamps_in(const media::Image& picture) {
  Grid<float> lamps({picture.width, picture.height});
  for (size_t i = 0; i < lamps.cells.size(); ++i) {
    const float red = picture.rgba[4 * i];
    const float blue = picture.rgba[4 * i + 2];
    const float land = std::clamp(0.72F * blue - 15, 10.0F, 52.0F);
    lamps.cells[i] = std::max(red - land, 0.0F) / (255 - land);
  }
  return lamps;
}

/// The picture burns out over all of a city, and shows faint lights too brightly. The more there is around a
/// pixel, the brighter it is taken to be.
Grid<float> values_of(const Grid<float>& lamps) {
  constexpr int reach = 2;
  constexpr float weights = 81;
  Grid<float> values(lamps.size);
  for (int y = 0; y < lamps.size.y; ++y) {
    for (int x = 0; x < lamps.size.x; ++x) {
      if (lamps.at(x, y) == 0) continue;
      float around = 0;
      for (int j = -reach; j <= reach; ++j) {
        for (int i = -reach; i <= reach; ++i) {
          if (!lamps.holds(x + i, y + j)) continue;
          const int weight = (reach + 1 - std::abs(i)) * (reach + 1 - std::abs(j));
          around += lamps.at(x + i, y + j) * static_cast<float>(weight) / weights;
        }
      }
      // Compression leaves faint specks along the edges of ice and deserts.
      const float trust = glm::smoothstep(0.05F, 0.11F, lamps.at(x, y) + 2 * around);
      const float crowding = 0.11F + 0.1F * around + std::pow(around, 9.0F);
      values.at(x, y) = trust * value_of_light(std::pow(lamps.at(x, y), 1.3F) * crowding);
    }
  }
  return values;
}

/// Stretches the rows by Catmull and Rom's spline, and makes columns of them.
Grid<float> stretched_and_turned(const Grid<float>& from, int length, bool wraps) {
  Grid<float> to({from.size.y, length});
  for (int i = 0; i < length; ++i) {
    const double place = (i + 0.5) * from.size.x / length - 0.5;
    const auto t = static_cast<float>(place - std::floor(place));
    const float s = 1 - t;
    const glm::vec4 weights(-0.5F * t * s * s, 1 + t * t * (1.5F * t - 2.5F), 1 + s * s * (1.5F * s - 2.5F),
                            -0.5F * s * t * t);
    glm::ivec4 x = static_cast<int>(std::floor(place)) + glm::ivec4(-1, 0, 1, 2);
    x = wraps ? (x + 2 * from.size.x) % from.size.x : glm::clamp(x, 0, from.size.x - 1);
    for (int y = 0; y < from.size.y; ++y)
      to.at(y, i) =
          glm::dot(weights, {from.at(x[0], y), from.at(x[1], y), from.at(x[2], y), from.at(x[3], y)});
  }
  return to;
}

Grid<float> halved_values(const Grid<float>& values) {
  Grid<float> half(glm::max(values.size / 2, 1));
  const float share = static_cast<float>(half.cells.size()) / static_cast<float>(values.cells.size());
  for (int y = 0; y < values.size.y; ++y) {
    for (int x = 0; x < values.size.x; ++x) {
      const float value = values.at(x, y);
      half.at(x / 2, y / 2) += share * value * value * value * value;
    }
  }
  for (float& light : half.cells) light = value_of_light(light);
  return half;
}

}  // namespace

NightMap::NightMap(const media::Image& picture) : lit_before_(size / night_block_side + 1) {
  constexpr float faintest = 0.03F;
  Grid<float> values =
      stretched_and_turned(stretched_and_turned(values_of(lamps_in(picture)), size.x, true), size.y, false);
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      float& value = values.at(x, y);
      value = value < faintest ? 0 : std::min(value, 1.0F);
      if (value > 0) lit_before_.at(x / night_block_side + 1, y / night_block_side + 1) = 1;
    }
  }
  for (int y = 1; y < lit_before_.size.y; ++y) {
    for (int x = 1; x < lit_before_.size.x; ++x)
      lit_before_.at(x, y) +=
          lit_before_.at(x - 1, y) + lit_before_.at(x, y - 1) - lit_before_.at(x - 1, y - 1);
  }
  for (;; values = halved_values(values)) {
    const auto first = static_cast<ptrdiff_t>(mipmaps_.size());
    mipmaps_.resize(mipmaps_.size() + values.cells.size());
    std::ranges::transform(values.cells, mipmaps_.begin() + first,
                           [](float value) { return static_cast<uint8_t>(value * 255.99F); });
    if (values.cells.size() == 1) break;
  }
}

bool NightMap::is_dark_around(const LatLon& where, double degrees) const {
  const glm::ivec2 blocks = lit_before_.size - 1;
  const double reach = degrees + 360.0 / size.x;
  const double furthest = std::min(std::abs(where.lat) + reach, 89.9);
  const glm::dvec2 half(std::min(reach / std::cos(glm::radians(furthest)), 360.0), reach);
  const glm::dvec2 middle(std::remainder(where.lon, 360) + 180, 90 - where.lat);
  glm::ivec2 low(glm::floor((middle - half) * (blocks.x / 360.0)));
  glm::ivec2 high(glm::ceil((middle + half) * (blocks.x / 360.0)));
  if (low.x < 0 || high.x > blocks.x) {
    low.x = 0;
    high.x = blocks.x;
  }
  low.y = std::max(low.y, 0);
  high.y = std::min(high.y, blocks.y);
  return lit_before_.at(high.x, high.y) + lit_before_.at(low.x, low.y) ==
         lit_before_.at(low.x, high.y) + lit_before_.at(high.x, low.y);
}

}  // namespace earthrise::render

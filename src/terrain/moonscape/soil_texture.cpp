#include <array>
#include <numbers>

#include "terrain/moonscape/dice.h"
#include "terrain/moonscape/soil.h"

namespace earthrise::terrain {
namespace {
namespace tilling {

constexpr int side = 512;

/// Heights in texels, and tones.
using Plot = Grid<glm::vec2>;

/// Adds `count` round things, whose radii are as those of craters. `shape` takes the square of a distance in
/// radii.
template <class Shape>
void strew(Plot& plot, Dice& dice, int count, double least, double most, const Shape& shape) {
  for (int n = 0; n < count; ++n) {
    const glm::vec2 middle{dice.share() * side, dice.share() * side};
    const auto radius =
        static_cast<float>(least / std::sqrt(1 - dice.share() * (1 - least * least / (most * most))));
    const glm::vec2 squeeze{0.6 * dice.swing(), 0.6 * dice.swing()};
    const glm::vec2 strength{radius * (0.3 + 0.7 * dice.share()), dice.share()};
    const glm::ivec2 low(middle - 1.5F * radius + float{side});
    for (int y = low.y; y <= low.y + static_cast<int>(3 * radius) + 1; ++y) {
      for (int x = low.x; x <= low.x + static_cast<int>(3 * radius) + 1; ++x) {
        const glm::vec2 away = (glm::vec2(x - side, y - side) - middle) / radius;
        const float squared = glm::dot(away, away) + glm::dot(away, squeeze) * glm::dot(away, squeeze);
        plot.at(x % side, y % side) += strength * shape(squared);
      }
    }
  }
}

Plot make_plot() {
  Plot plot(glm::ivec2(side), glm::vec2(0));
  Dice dice(17);
  for (glm::vec2& grain : plot.cells) grain = {0.17 * dice.swing(), 0.42 * dice.swing()};
  const auto pit = [](float squared) {
    const float within = std::max(1 - squared / 2.25F, 0.0F);
    return within * within * (1.6F * squared - 1) * glm::vec2(0.26F, 0.1F);
  };
  const auto swell = [](float squared) {
    const float within = std::max(1 - squared / 2.25F, 0.0F);
    return within * within * glm::vec2(0.2F, -0.16F);
  };
  const auto clod = [](float squared) {
    const float within = std::sqrt(std::max(1 - squared, 0.0F));
    return within * glm::vec2(0.85F, 1.1F);
  };
  strew(plot, dice, 7000, 1.8, 20, pit);
  strew(plot, dice, 9000, 1.6, 12, swell);
  strew(plot, dice, 2600, 0.9, 4.5, clod);
  return plot;
}

glm::vec4 texel_at(const Plot& plot, int x, int y) {
  constexpr std::array<glm::ivec2, 8> ways{
      {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};
  const glm::vec2 here = plot.at(x, y);
  glm::vec4 texel(0, 0, 0, here.y);
  for (const glm::ivec2 way : ways) {
    float skyline = -INFINITY;
    for (const int steps : {1, 2, 4}) {
      const float height = plot.at((x + way.x * steps) & (side - 1), (y + way.y * steps) & (side - 1)).x;
      skyline = std::max(skyline, (height - here.x) / static_cast<float>(steps));
    }
    const float per_length = way.x * way.y == 0 ? 1 : std::numbers::sqrt2_v<float> / 2;
    texel += skyline * per_length * glm::vec4(glm::vec2(way) * per_length / 4.0F, 0.07F, 0);
  }
  return texel;
}

Grid<glm::u8vec4> normalised(const Grid<glm::vec4>& texels) {
  const auto count = static_cast<double>(texels.cells.size());
  glm::dvec4 mean(0);
  glm::dvec4 squares(0);
  for (const glm::dvec4 texel : texels.cells) mean += texel / count, squares += texel * texel / count;
  const glm::dvec4 variance = glm::max(squares - mean * mean, 0.0) + 1e-9;
  const glm::vec4 scale =
      32.0 / glm::sqrt(glm::dvec4(glm::dvec3((variance.x + variance.y) / 2 + variance.z), variance.w));
  Grid<glm::u8vec4> bytes(texels.size);
  for (size_t i = 0; i < bytes.cells.size(); ++i)
    bytes.cells[i] = glm::clamp((texels.cells[i] - glm::vec4(mean)) * scale + 128.5F, 0.0F, 255.0F);
  return bytes;
}

}  // namespace tilling
}  // namespace

SoilTexture make_soil_texture() {
  const tilling::Plot plot = tilling::make_plot();
  Grid<glm::vec4> texels(plot.size, glm::vec4(0));
  for (int y = 0; y < plot.size.y; ++y) {
    for (int x = 0; x < plot.size.x; ++x) texels.at(x, y) = tilling::texel_at(plot, x, y);
  }
  SoilTexture mipmaps{tilling::normalised(texels)};
  while (texels.size.x > 1) {
    Grid<glm::vec4> halved(texels.size / 2, glm::vec4(0));
    for (int y = 0; y < texels.size.y; ++y) {
      for (int x = 0; x < texels.size.x; ++x) halved.at(x / 2, y / 2) += texels.at(x, y) / 4.0F;
    }
    texels = std::move(halved);
    mipmaps.push_back(tilling::normalised(texels));
  }
  return mipmaps;
}

}  // namespace earthrise::terrain

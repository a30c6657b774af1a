#include "render/terrain/detail_textures.h"

#include <algorithm>
#include <glm/gtc/type_precision.hpp>
#include <numeric>

#include "terrain/moonscape/soil.h"
#include "terrain/tiles/noise.h"

namespace earthrise::render {
namespace {

using terrain::Grid;

constexpr int detail_side = 256;

int wrapped(int index, int period = detail_side) { return (index + period) % period; }

/// In 0..1.
float random_at(int x, int y, int which) {
  return static_cast<float>(terrain::hash_of({x, y, which}, 7) >> 8) / 0x1p24F;
}

/// Perlin's gradient noise with `cells` cells across the texture, in about -1..1.
float repeating_noise(int x, int y, int cells, int seed) {
  const glm::vec2 point = (glm::vec2(x, y) + 0.5F) * (static_cast<float>(cells) / detail_side);
  const glm::ivec2 corner(point);
  const glm::vec2 part = point - glm::vec2(corner);
  const auto slope = [&](int i, int j) {
    const float angle =
        6.2832F * random_at(wrapped(corner.x + i, cells), wrapped(corner.y + j, cells), seed * 1000 + cells);
    return glm::dot(glm::vec2(std::cos(angle), std::sin(angle)), part - glm::vec2(i, j));
  };
  const glm::vec2 ease = part * part * (3.0F - 2.0F * part);
  return 2 * glm::mix(glm::mix(slope(0, 0), slope(1, 0), ease.x), glm::mix(slope(0, 1), slope(1, 1), ease.x),
                      ease.y);
}

/// Heights are in texels, and tones are about 1 either side of anything.
std::vector<media::Image> mipmaps_of(const Grid<float>& heights, const Grid<float>& tones) {
  Grid<glm::vec3> texels{glm::ivec2(detail_side)};
  for (int y = 0; y < detail_side; ++y) {
    for (int x = 0; x < detail_side; ++x) {
      const glm::vec2 fall(heights.at(wrapped(x - 1), y) - heights.at(wrapped(x + 1), y),
                           heights.at(x, wrapped(y - 1)) - heights.at(x, wrapped(y + 1)));
      texels.at(x, y) = {fall / std::sqrt(4 + glm::dot(fall, fall)), tones.at(x, y)};
    }
  }
  const glm::vec3 mean = std::accumulate(texels.cells.begin(), texels.cells.end(), glm::vec3(0)) /
                         static_cast<float>(texels.cells.size());

  std::vector<media::Image> mipmaps;
  for (int side = detail_side; side > 0; side /= 2) {
    media::Image& image = mipmaps.emplace_back(media::Image{side, side});
    Grid<glm::vec3> halved(glm::ivec2((side + 1) / 2), glm::vec3(0));
    // What is left in the smallest mipmaps would show as a pattern where the texture repeats.
    const float contrast = std::clamp(static_cast<float>(side - 4) / 28, 0.0F, 1.0F);
    for (int i = 0; i < side * side; ++i) {
      const glm::u8vec3 texel(glm::clamp((texels.cells[i] - mean) * contrast, -1.0F, 1.0F) * 127.0F + 128.5F);
      image.rgba.insert(image.rgba.end(), {texel.x, texel.y, texel.z, 255});
      halved.at(i % side / 2, i / side / 2) += texels.cells[i] / 4.0F;
    }
    texels = std::move(halved);
  }
  return mipmaps;
}

}  // namespace

std::vector<media::Image> canopy_mipmaps() {
  constexpr int trees = 2600;
  Grid<float> heights{glm::ivec2(detail_side)};
  Grid<float> tones(glm::ivec2(detail_side), -0.9F);
  for (int tree = 0; tree < trees; ++tree) {
    const glm::vec2 centre = glm::vec2(random_at(tree, 0, 1), random_at(tree, 0, 2)) * float{detail_side};
    const float radius = 2.2F + 3 * random_at(tree, 0, 3) * random_at(tree, 0, 4);
    const float trunk = 1 + 2.5F * random_at(tree, 0, 5);
    const float leaves = 0.8F * random_at(tree, 0, 6) - 0.4F;
    for (int y = static_cast<int>(centre.y - radius) - 1; y <= static_cast<int>(centre.y + radius); ++y) {
      for (int x = static_cast<int>(centre.x - radius) - 1; x <= static_cast<int>(centre.x + radius); ++x) {
        const float out = glm::distance(glm::vec2(x, y), centre) / radius;
        const float height = trunk + radius * (1 - out * out);
        if (out >= 1 || height <= heights.at(wrapped(x), wrapped(y))) continue;
        heights.at(wrapped(x), wrapped(y)) = height;
        tones.at(wrapped(x), wrapped(y)) = leaves + 0.16F * height - 0.5F;
      }
    }
  }
  return mipmaps_of(heights, tones);
}

std::vector<media::Image> soil_mipmaps() {
  std::vector<media::Image> mipmaps;
  for (const Grid<glm::u8vec4>& texels : terrain::make_soil_texture()) {
    media::Image& image = mipmaps.emplace_back(media::Image{texels.size.x, texels.size.y});
    for (const glm::u8vec4& texel : texels.cells)
      image.rgba.insert(image.rgba.end(), {texel.x, texel.y, texel.z, texel.w});
  }
  return mipmaps;
}

std::vector<media::Image> grit_mipmaps() {
  Grid<float> heights{glm::ivec2(detail_side)};
  Grid<float> tones{glm::ivec2(detail_side)};
  for (int y = 0; y < detail_side; ++y) {
    for (int x = 0; x < detail_side; ++x) {
      for (const int cells : {11, 23, 47, 97}) {
        const float crease = std::abs(repeating_noise(x, y, cells, 1));
        heights.at(x, y) += 0.17F * detail_side / static_cast<float>(cells) * crease;
        tones.at(x, y) += 0.3F * crease + 0.22F * repeating_noise(x, y, cells, 2);
      }
    }
  }
  return mipmaps_of(heights, tones);
}

}  // namespace earthrise::render

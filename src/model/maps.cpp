#include "model/maps.h"

#include <algorithm>

#include "media/srgb.h"

namespace earthrise::model {
namespace {

/// Maps repeat, so one step past an edge is allowed.
Texel texel_at(const media::Image& image, int x, int y) {
  const auto wrapped = [](int at, int size) { return at < 0 ? at + size : at < size ? at : at - size; };
  const size_t row = wrapped(y, image.height);
  const uint8_t* bytes = &image.rgba[4 * (row * image.width + wrapped(x, image.width))];
  return {bytes[0], bytes[1], bytes[2], bytes[3]};
}

/// A texel of the image as it would be if stretched to `size`.
Texel stretched_texel(const media::Image& image, glm::ivec2 size, int x, int y) {
  const glm::ivec2 own_size(image.width, image.height);
  if (own_size == size) return texel_at(image, x, y);
  const glm::vec2 at = (glm::vec2(x, y) + 0.5F) * glm::vec2(own_size) / glm::vec2(size) - 0.5F;
  const glm::ivec2 low = glm::floor(at);
  const glm::vec2 part = at - glm::vec2(low);
  const auto along = [&](int row) {
    return glm::mix(glm::vec4(texel_at(image, low.x, row)), glm::vec4(texel_at(image, low.x + 1, row)),
                    part.x);
  };
  return glm::mix(along(low.y), along(low.y + 1), part.y) + 0.5F;
}

template <class TexelAt>
Map filled_map(glm::ivec2 size, const TexelAt& texel_for) {
  media::Image image{size.x, size.y, std::vector<uint8_t>(size_t{4} * size.x * size.y)};
  uint8_t* out = image.rgba.data();
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      const Texel texel = texel_for(x, y);
      for (int c = 0; c < 4; ++c) *out++ = texel[c];
    }
  }
  return std::make_shared<const media::Image>(std::move(image));
}

/// Light greys are unit vectors too, and an atlas may be grey or black between its islands.
bool holds_normals(const media::Image& image) {
  const auto is_coloured = [](Texel texel) {
    return std::max({texel.r, texel.g, texel.b}) - std::min({texel.r, texel.g, texel.b}) > 24;
  };
  const double normals = share_of(image, [&](Texel texel) {
    const glm::vec3 normal = 2.0F * glm::vec3(data_of(texel)) - 1.0F;
    return is_coloured(texel) && normal.z > 0 && std::abs(glm::length(normal) - 1) < 0.2F;
  });
  return normals > 0.1 && normals > 0.75 * share_of(image, is_coloured);
}

Map normals_of_heights(const media::Image& heights) {
  const float white_in_texels = heights.width / 200.0F;
  const auto height = [&](int x, int y) {
    const Texel texel = texel_at(heights, x, y);
    return (texel.r + texel.g + texel.b) * (white_in_texels / (3 * 255));
  };
  return filled_map({heights.width, heights.height}, [&](int x, int y) {
    const glm::vec3 normal(height(x - 1, y) - height(x + 1, y), height(x, y + 1) - height(x, y - 1), 2);
    return texel_of_data({0.5F + 0.5F * glm::normalize(normal), 1});
  });
}

}  // namespace

glm::vec4 light_of(Texel texel) {
  const media::SrgbTables& srgb = media::srgb_tables();
  return {srgb.to_linear(texel.r), srgb.to_linear(texel.g), srgb.to_linear(texel.b), texel.a / 255.0F};
}

Texel texel_of_light(const glm::vec4& light) {
  const media::SrgbTables& srgb = media::srgb_tables();
  return {srgb.to_code(light.r), srgb.to_code(light.g), srgb.to_code(light.b), texel_of_data(light).a};
}

glm::vec4 data_of(Texel texel) { return glm::vec4(texel) / 255.0F; }

Texel texel_of_data(const glm::vec4& data) {
  Texel texel(0);
  for (int c = 0; c < 4; ++c) {
    if (data[c] > 0) texel[c] = static_cast<uint8_t>(std::lrint(255 * std::min(data[c], 1.0F)));
  }
  return texel;
}

double share_of(const media::Image& image, const std::function<bool(Texel)>& test) {
  double passed = 0;
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) passed += test(texel_at(image, x, y)) ? 1 : 0;
  }
  return passed / image.width / image.height;
}

Map MapMaker::combined(const std::string& recipe, const Sources& sources,
                       const std::function<Texel(const Texels&)>& mix) {
  const Map largest =
      std::ranges::max(sources, {}, [](const Map& map) { return map ? map->rgba.size() : 0; });
  if (!largest) return nullptr;
  Map& map = made_[{recipe, sources}];
  if (map) return map;
  const glm::ivec2 size(largest->width, largest->height);
  map = filled_map(size, [&](int x, int y) {
    Texels texels;
    for (size_t i = 0; i < sources.size(); ++i) {
      texels[i] = sources[i] ? stretched_texel(*sources[i], size, x, y) : Texel(255);
    }
    return mix(texels);
  });
  return map;
}

Map MapMaker::normals_from(const Map& bumps) {
  if (!bumps) return nullptr;
  Map& map = made_[{"normals", {bumps}}];
  if (!map) map = holds_normals(*bumps) ? bumps : normals_of_heights(*bumps);
  return map;
}

}  // namespace earthrise::model

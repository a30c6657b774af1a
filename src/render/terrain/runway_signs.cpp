#include "render/terrain/runway_signs.h"

#include <algorithm>
#include <array>
#include <glm/glm.hpp>

#include "core/text.h"

namespace earthrise::render {
namespace {

constexpr std::string_view sign_names = "0123456789LCR";

/// The strokes of each, as columns from 0 to 4 and rows from 0 at the foot to 8.
constexpr std::array<std::string_view, 13> sign_strokes{"10 30 41 47 38 18 07 01 10",
                                                        "17 28 20",
                                                        "07 18 38 47 45 02 00 40",
                                                        "07 18 38 47 45 34 24|34 43 41 30 10 01",
                                                        "30 38|28 02 42",
                                                        "48 08 05 35 44 41 30 10 01",
                                                        "38 06 01 10 30 41 44 35 05",
                                                        "08 48 10",
                                                        "14 05 07 18 38 47 45 34 14 03 01 10 30 41 43 34",
                                                        "10 42 47 38 18 07 04 13 43",
                                                        "08 00 40",
                                                        "47 38 18 07 01 10 30 41",
                                                        "00 08 38 47 45 34 04|24 40"};

/// In metres, for a sign 18 m tall. Strokes across it are twice as wide, since it is seen at a slant.
float distance_to_sign(std::string_view strokes, glm::vec2 point) {
  const glm::vec2 squash(1, 0.5F);
  const auto corner = [&](std::string_view text) {
    return glm::vec2(2.1F + 1.2F * static_cast<float>(text[0] - '0'),
                     4.4F + 1.9F * static_cast<float>(text[1] - '0')) *
           squash;
  };
  float least = 9;
  for (const std::string_view line : split(strokes, "|")) {
    for (size_t at = 3; at < line.size(); at += 3) {
      const glm::vec2 from = corner(line.substr(at - 3));
      const glm::vec2 way = corner(line.substr(at)) - from;
      const glm::vec2 own = point * squash - from;
      const glm::vec2 miss =
          glm::abs(own - way * std::clamp(glm::dot(own, way) / glm::dot(way, way), 0.0F, 1.0F));
      least =
          std::min(least, std::max({miss.x, miss.y, glm::length(miss) * (way.x * way.y != 0 ? 1.0F : 0.0F)}));
    }
  }
  return least - 0.7F;
}

}  // namespace

media::Image runway_signs() {
  constexpr glm::ivec2 cell(64, 128);
  media::Image image{16 * cell.x, cell.y, std::vector<uint8_t>(size_t{64} * cell.x * cell.y)};
  for (size_t sign = 0; sign < sign_strokes.size(); ++sign) {
    for (int n = 0; n < cell.x * cell.y; ++n) {
      const glm::ivec2 texel(n % cell.x, n / cell.x);
      const glm::vec2 point =
          (glm::vec2(texel.x, cell.y - 1 - texel.y) + 0.5F) / glm::vec2(cell) * glm::vec2(9, 24);
      const float cover = std::clamp(0.5F - 7 * distance_to_sign(sign_strokes.at(sign), point), 0.0F, 1.0F);
      image.rgba[4 * (static_cast<size_t>(texel.y) * image.width + sign * cell.x + texel.x)] =
          static_cast<uint8_t>(255 * cover);
    }
  }
  return image;
}

uint32_t signs_of(std::string_view designator) {
  uint32_t signs = 0;
  for (size_t n = 0; n < 3; ++n) {
    const size_t cell = n < designator.size() ? sign_names.find(designator[n]) : std::string_view::npos;
    signs |= static_cast<uint32_t>(std::min(cell, sign_names.size())) << (8 * n);
  }
  return signs;
}

}  // namespace earthrise::render

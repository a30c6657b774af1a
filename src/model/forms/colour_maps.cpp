#include "model/forms/colour_maps.h"

#include <algorithm>
#include <array>
#include <glm/gtc/color_space.hpp>
#include <span>

#include "media/srgb.h"

namespace earthrise::model {
namespace {
namespace colouring {

constexpr size_t steps = 256;
using Table = std::array<glm::vec3, steps + 1>;

/// The stops are evenly spaced, from 0 to 255.
glm::vec3 between(std::initializer_list<glm::vec3> stops, float share) {
  const float place = share * static_cast<float>(stops.size() - 1);
  const size_t below = std::min(static_cast<size_t>(place), stops.size() - 2);
  return glm::mix(stops.begin()[below], stops.begin()[below + 1], place - static_cast<float>(below)) / 255.0F;
}

glm::vec3 shown(ColourMap map, float share) {
  switch (map) {
    case ColourMap::viridis:
      return between({{68, 1, 84},
                      {71, 44, 122},
                      {59, 82, 139},
                      {44, 114, 142},
                      {33, 145, 140},
                      {40, 174, 128},
                      {94, 201, 98},
                      {173, 220, 48},
                      {253, 231, 37}},
                     share);
    case ColourMap::cool_warm:
      return between({{59, 76, 192}, {141, 176, 254}, {221, 221, 221}, {244, 154, 123}, {180, 4, 38}}, share);
    case ColourMap::hot:
      return (8 * share - glm::vec3(0, 3, 6)) / glm::vec3(3, 3, 2);
    case ColourMap::jet:
      return 1.5F - glm::abs(4 * share - glm::vec3(3, 2, 1));
    case ColourMap::grey:
      break;
  }
  return glm::vec3(share);
}

auto make_tables() {
  std::array<Table, static_cast<size_t>(ColourMap::grey) + 1> tables{};
  for (size_t map = 0; map < tables.size(); ++map) {
    for (size_t i = 0; i <= steps; ++i) {
      const glm::vec3 value = shown(static_cast<ColourMap>(map), static_cast<float>(i) / steps);
      tables[map][i] = glm::convertSRGBToLinear(glm::clamp(value, 0.0F, 1.0F));
    }
  }
  return tables;
}

}  // namespace colouring
}  // namespace

glm::vec3 mapped_colour(ColourMap map, float share) {
  static const auto tables = colouring::make_tables();
  const float place = share > 0 ? std::min(share, 1.0F) * colouring::steps : 0;
  const size_t below = std::min(static_cast<size_t>(place), colouring::steps - 1);
  const colouring::Table& table = tables.at(static_cast<size_t>(map));
  return glm::mix(table[below], table[below + 1], place - static_cast<float>(below));
}

std::array<uint8_t, 3> mapped_ink(ColourMap map, double share) {
  const glm::vec3 colour = mapped_colour(map, static_cast<float>(share));
  const media::SrgbTables& srgb = media::srgb_tables();
  return {srgb.to_code(colour.r), srgb.to_code(colour.g), srgb.to_code(colour.b)};
}

}  // namespace earthrise::model

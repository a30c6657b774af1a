#include "optics/channels/blend.h"

#include <glm/gtc/packing.hpp>

#include "core/error.h"
#include "core/text.h"
#include "media/levels.h"

namespace earthrise::optics {
namespace {
namespace blending {

constexpr int longest_side = 8192;
constexpr int whitest = 65535;

bool is_grey(const media::Levels& levels) {
  for (size_t n = 0; levels.components == 3 && n < levels.values.size(); n += 3) {
    if (levels.values[n] != levels.values[n + 1] || levels.values[n] != levels.values[n + 2]) return false;
  }
  return true;
}

std::vector<double> numbers_in(std::string_view text, size_t count, size_t line) {
  const auto numbers = parse_numbers(text, count);
  if (!numbers) throw InputError("line {}: {} is not {} numbers", line, quote(text), count);
  return *numbers;
}

glm::vec3 colour_in(std::string_view text, size_t line) {
  const std::vector<double> rgb = numbers_in(text, 3, line);
  return {rgb[0], rgb[1], rgb[2]};
}

void take_keyword(ColourTable& table, std::string_view word, std::string_view rest, size_t line) {
  if (word == "DOMAIN_MIN") table.low = colour_in(rest, line);
  if (word == "DOMAIN_MAX") table.high = colour_in(rest, line);
  if (word != "LUT_1D_SIZE" && word != "LUT_3D_SIZE") return;
  table.is_cube = word == "LUT_3D_SIZE";
  const double side = numbers_in(rest, 1, line)[0];
  const int most = table.is_cube ? 129 : 65536;
  if (side < 2 || side > most) throw InputError("line {}: its size must be from 2 to {}", line, most);
  table.side = static_cast<int>(side);
}

}  // namespace blending
}  // namespace

BlendMap decode_blend_map(std::string_view png, double gamma) {
  const auto levels = media::decode_levels(png, blending::longest_side);
  if (!levels) throw InputError("{}", levels.error());
  std::vector<uint16_t> half_of(blending::whitest + 1);
  for (size_t n = 0; n < half_of.size(); ++n)
    half_of[n] =
        glm::packHalf1x16(std::pow(static_cast<float>(n) / blending::whitest, static_cast<float>(gamma)));
  BlendMap map{{levels->width, levels->height}, blending::is_grey(*levels) ? 1 : 4};
  map.halves.reserve(size_t{1} * map.size.x * map.size.y * map.components);
  for (size_t n = 0; n < levels->values.size(); n += levels->components) {
    for (int component = 0; component < map.components; ++component)
      map.halves.push_back(half_of[levels->values[n + component % 3]]);
  }
  return map;
}

std::string encode_blend_map(const BlendMap& map, double gamma) {
  media::Levels levels{map.size.x, map.size.y, std::min(map.components, 3)};
  for (size_t n = 0; n < map.halves.size(); ++n) {
    if (map.components == 4 && n % 4 == 3) continue;
    levels.values.push_back(
        std::lround(blending::whitest * std::pow(double{glm::unpackHalf1x16(map.halves[n])}, 1 / gamma)));
  }
  return media::encode_levels(levels);
}

ColourTable read_colour_table(std::string_view text) {
  ColourTable table;
  size_t number = 0;
  for (std::string_view line : split(text, "\n")) {
    ++number;
    line = trim(line.substr(0, line.find('#')));
    if (line.empty()) continue;
    if (line[0] < 'A' || line[0] > 'Z') {
      table.entries.emplace_back(blending::colour_in(line, number), 0);
      continue;
    }
    const std::string_view word = line.substr(0, line.find_first_of(" \t"));
    blending::take_keyword(table, word, line.substr(word.size()), number);
  }
  if (table.side == 0) throw InputError("it has no LUT_1D_SIZE or LUT_3D_SIZE, as a .cube table must");
  const int count = table.is_cube ? table.side * table.side * table.side : table.side;
  if (std::ssize(table.entries) != count)
    throw InputError("it has {} entries, and its size calls for {}", table.entries.size(), count);
  if (!glm::all(glm::lessThan(table.low, table.high))) throw InputError("its domain is empty");
  return table;
}

}  // namespace earthrise::optics

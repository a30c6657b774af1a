#pragma once

#include <glm/glm.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace earthrise::optics {

inline constexpr double usual_gamma = 2.2;
inline constexpr uint16_t half_one = 0x3C00;

/// Shares of linear light, stretched over a projector's raster. It may be empty.
struct BlendMap {
  glm::ivec2 size{0};
  /// 1; or 4, of which the last is spare.
  int components = 1;
  /// Half floats, in rows from the top.
  std::vector<uint16_t> halves{};
};

/// Stored values are raised to `gamma`. Throws InputError, to which the caller adds the file's name.
[[nodiscard]] BlendMap decode_blend_map(std::string_view png, double gamma);
/// The reverse.
[[nodiscard]] std::string encode_blend_map(const BlendMap& map, double gamma);

/// Turns colours from 0 to 1 into others. It may be empty.
struct ColourTable {
  /// Entries along each colour.
  int side = 0;
  bool is_cube = false;
  /// In a cube, red changes fastest.
  std::vector<glm::vec4> entries{};
  glm::vec3 low{0};
  glm::vec3 high{1};
};

/// Reads a .cube file. Throws InputError, to which the caller adds the file's name.
[[nodiscard]] ColourTable read_colour_table(std::string_view text);

/// From a picture's values to a projector's, in this order. A table stands in for its gamma.
struct Blend {
  double decode_gamma = usual_gamma;
  ColourTable decode{};
  ColourTable correct{};
  glm::mat3 primaries{1};
  /// light = light * alpha * (1 - beta) + beta.
  BlendMap alpha{};
  BlendMap beta{};
  double encode_gamma = usual_gamma;
  ColourTable encode{};

  [[nodiscard]] bool has_tables() const {
    return decode.side + correct.side + encode.side > 0 || primaries != glm::mat3(1);
  }
  [[nodiscard]] bool changes_nothing() const {
    return alpha.halves.empty() && beta.halves.empty() && !has_tables() && decode_gamma == encode_gamma;
  }
};

}  // namespace earthrise::optics

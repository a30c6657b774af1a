#include "optics/mpcdi/pfm.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "core/error.h"
#include "core/text.h"

namespace earthrise::optics::mpcdi {
namespace {
namespace floats {

using Settings = command::Calibration;

constexpr int longest_side = 8192;
constexpr size_t point_bytes = 3 * sizeof(float);

/// And the one byte of white space after it.
std::string_view take_word(std::string_view& bytes) {
  constexpr std::string_view spaces = " \t\r\n";
  bytes.remove_prefix(std::min(bytes.find_first_not_of(spaces), bytes.size()));
  const std::string_view word = bytes.substr(0, std::min<size_t>(bytes.find_first_of(spaces), 40));
  bytes.remove_prefix(std::min(word.size() + 1, bytes.size()));
  return word;
}

/// In the file's order. Without `is_3d` the third number is an error or NaN, and is left out.
Lattice parse(std::string_view bytes, bool is_3d) {
  if (take_word(bytes) != "PF") throw InputError("it does not start with PF, as a PFM of three colours does");
  const double width = parse_number(take_word(bytes), '.').value_or(0);
  const double height = parse_number(take_word(bytes), '.').value_or(0);
  const double scale = parse_number(take_word(bytes), '.').value_or(0);
  if (std::min(width, height) < 2 || std::max(width, height) > longest_side || scale == 0) {
    throw InputError("its header gives {} by {} points and a scale of {}; a side must have 2 to {}", width,
                     height, scale, longest_side);
  }
  Lattice lattice{{width, height}};
  const size_t count = size_t{1} * lattice.size.x * lattice.size.y;
  if (bytes.size() == count * point_bytes + 1 && bytes[0] == '\n') bytes.remove_prefix(1);
  if (bytes.size() < count * point_bytes)
    throw InputError("it is cut short: {} by {} points need {} bytes, and it has {}", width, height,
                     count * point_bytes, bytes.size());
  lattice.points.reserve(count);
  for (size_t n = 0; n < count; ++n) {
    glm::vec3 point(0);
    for (int axis = 0; axis < (is_3d ? 3 : 2); ++axis) {
      uint32_t bits = 0;
      std::memcpy(&bits, &bytes[n * point_bytes + axis * sizeof bits], sizeof bits);
      const bool is_native = (scale < 0) == (std::endian::native == std::endian::little);
      point[axis] = std::bit_cast<float>(is_native ? bits : __builtin_bswap32(bits));
    }
    lattice.points.push_back(glm::length(point) < (is_3d ? 1e9F : 100) ? glm::vec4(point, 1) : nowhere);
  }
  if (std::ranges::none_of(lattice.points, is_known)) throw InputError("none of its points is known");
  return lattice;
}

bool looks_like_offsets(const Lattice& stored) {
  glm::vec2 low(INFINITY);
  glm::vec2 high(-INFINITY);
  for (const glm::vec4& point : stored.points) {
    if (is_known(point)) low = glm::min(low, glm::vec2(point)), high = glm::max(high, glm::vec2(point));
  }
  return std::min(low.x, low.y) <= 0 && std::max({-low.x, -low.y, high.x, high.y}) < 0.45F;
}

/// The half that is asked for, with its top row first.
Lattice upright(const Lattice& stored, const Settings& settings) {
  const int width = settings.half() == command::SIDE_NEITHER ? stored.size.x : stored.size.x / 2;
  if (width < 2) throw InputError("it is too narrow to have two halves");
  const int first = settings.half() == command::SIDE_RIGHT ? stored.size.x - width : 0;
  Lattice lattice{{width, stored.size.y}};
  for (int y = 0; y < stored.size.y; ++y) {
    const glm::vec4* row =
        &stored(first, settings.rows() == Settings::ROWS_TOP_FIRST ? y : stored.size.y - 1 - y);
    lattice.points.insert(lattice.points.end(), row, row + width);
  }
  return lattice;
}

glm::dvec2 place_of(int x, int y, glm::ivec2 size, const Settings& settings) {
  return settings.points() == Settings::POINTS_CENTRES ? (glm::dvec2(x, y) + 0.5) / glm::dvec2(size)
                                                       : glm::dvec2(x, y) / glm::dvec2(size - 1);
}

Lattice to_the_edges(Lattice lattice, const Settings& settings) {
  if (settings.interpolation() == Settings::INTERPOLATION_SMOOTH &&
      std::max(lattice.size.x, lattice.size.y) > 2 && settings.points() == Settings::POINTS_CORNERS)
    return smoothed(lattice);
  if (settings.points() == Settings::POINTS_CORNERS) return lattice;
  // Halving the cells of a coarse one keeps its points.
  const glm::dvec2 size = lattice.size;
  return lattice_of(lattice.size * (lattice.points.size() < 1 << 18 ? 2 : 1) + 1,
                    [&](glm::dvec2 place) { return lattice.at((place * size - 0.5) / (size - 1.0)); });
}

}  // namespace floats
}  // namespace

Lattice read_flat_warp(std::string_view pfm, command::Calibration settings, const glm::dvec4& region,
                       std::string& note) {
  using namespace floats;
  const Lattice stored = parse(pfm, false);
  if (!settings.has_values() && settings.relative_to() == Settings::SCOPE_REGION &&
      looks_like_offsets(stored)) {
    settings.set_values(Settings::VALUES_OFFSETS);
    if (!settings.has_rows()) settings.set_rows(Settings::ROWS_TOP_FIRST);
    if (!settings.has_y()) settings.set_y(Settings::WAY_UP);
    if (!settings.has_grid()) settings.set_grid(Settings::GRID_PICTURE);
    note =
        "its values are all near 0, so they are taken for offsets, as SGCT has them. To choose, set values.";
  }
  Lattice warp = upright(stored, settings);
  const bool is_up = settings.y() == Settings::WAY_UP;
  for (int y = 0; y < warp.size.y; ++y) {
    for (int x = 0; x < warp.size.x; ++x) {
      if (!is_known(warp(x, y))) continue;
      glm::dvec2 place = glm::dvec2(warp(x, y)) * glm::dvec2(1, is_up ? -1 : 1);
      if (settings.values() == Settings::VALUES_OFFSETS) {
        place += place_of(x, y, warp.size, settings);
      } else {
        place.y += is_up ? 1 : 0;
        if (settings.relative_to() == Settings::SCOPE_BUFFER)
          place = (place - glm::dvec2(region)) / glm::dvec2(region.z, region.w);
      }
      warp(x, y) = glm::vec4(place, 0, 1);
    }
  }
  const bool is_keystone =
      settings.interpolation() == Settings::INTERPOLATION_KEYSTONE && warp.size == glm::ivec2(2);
  warp = is_keystone ? keystoned(warp) : to_the_edges(std::move(warp), settings);
  return settings.grid() == Settings::GRID_PICTURE ? inverted(warp) : warp;
}

Lattice read_points(std::string_view pfm, const command::Calibration& settings) {
  return floats::to_the_edges(floats::upright(floats::parse(pfm, true), settings), settings);
}

std::string write_pfm(const Lattice& lattice) {
  std::string bytes = fmt::format("PF\n{} {}\n{}\n", lattice.size.x, lattice.size.y,
                                  std::endian::native == std::endian::little ? "-1.0" : "1.0");
  for (int y = lattice.size.y - 1; y >= 0; --y) {
    for (int x = 0; x < lattice.size.x; ++x) {
      const glm::vec3 point = is_known(lattice(x, y)) ? glm::vec3(lattice(x, y)) : glm::vec3(NAN);
      bytes.append(reinterpret_cast<const char*>(&point), floats::point_bytes);
    }
  }
  return bytes;
}

}  // namespace earthrise::optics::mpcdi

#pragma once

#include <array>

#include "scene/modelica/expression.h"

// The scene that `omc -d=visxml` writes.
namespace earthrise::scene::modelica {

/// Where each field's scalars start. A vector's coordinates take the place of a shape's length direction.
namespace slot {
inline constexpr size_t turn = 0, origin = 9, offset = 12, length_dir = 15, width_dir = 18, size = 21,
                        extra = 24, colour = 25, gloss = 28, quantity = 29, head_at_origin = 30,
                        two_headed = 31, count = 32;
}

/// A shape or a vector.
struct Part {
  /// Never empty.
  std::string name;
  /// A shape's, as written.
  std::string type;
  bool is_vector = false;
  /// Such as "X_visual.xml:4".
  std::string named_at;
  std::array<Expression, slot::count> scalars;

  /// Whether it is one of the axes, letters and arrows that every model's `world` draws.
  [[nodiscard]] bool is_of_world() const { return name.starts_with("world."); }
};

struct Visual {
  std::filesystem::path file;
  std::vector<Part> parts;
  /// Their names. The file does not hold their points.
  std::vector<std::string> surfaces;
  Names names;
  std::vector<std::string> warnings;
};

/// Throws InputError.
[[nodiscard]] Visual read_visual(const std::filesystem::path& file);

/// A few of them in quotes, and how many more there are.
[[nodiscard]] std::string some_of(const std::vector<std::string>& names);

}  // namespace earthrise::scene::modelica

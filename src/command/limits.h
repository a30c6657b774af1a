#pragma once

#include <string_view>

namespace earthrise::command {

/// The least and the greatest number that a word takes.
struct Limits {
  /// Such as "Position.lat".
  std::string_view field;
  double min;
  double max;
};

/// Null if it has none.
[[nodiscard]] const Limits* limits_of(std::string_view field);

}  // namespace earthrise::command

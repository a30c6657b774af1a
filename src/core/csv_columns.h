#pragma once

#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace earthrise::csv {

/// Decides which units a heading may name. Values are delivered in degrees, metres and seconds.
enum class Quantity { plain, angle, length, time };

/// A column that a reader looks for.
struct Column {
  /// Its own name, then the others that people give it, best first. Lower case, with `_` between words.
  std::vector<std::string> names;
  Quantity quantity = Quantity::plain;
  double min = std::numeric_limits<double>::lowest();
  double max = std::numeric_limits<double>::max();
  bool required = true;
};

[[nodiscard]] Column latitude_column();
/// Takes both -180..180 and 0..360.
[[nodiscard]] Column longitude_column();
[[nodiscard]] Column height_column();

struct HeadingMatch {
  /// Which of the column's names it was.
  size_t rank = 0;
  /// From the heading's unit to ours.
  double scale = 1;
};

/// Whether a heading such as `Altitude (ft MSL)` names this column. Any word that is not understood, as in
/// `lat_error` or `height (AGL)`, makes it another column.
[[nodiscard]] std::optional<HeadingMatch> match_heading(std::string_view heading, const Column& column);

/// The scale to our unit, if `text` holds nothing but a unit of this quantity, such as `[ft]`. An empty text
/// gives 1.
[[nodiscard]] std::optional<double> match_unit(std::string_view text, Quantity quantity);

}  // namespace earthrise::csv

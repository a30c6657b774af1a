#include "core/csv_columns.h"

#include <algorithm>
#include <array>
#include <numbers>
#include <span>

#include "core/text.h"

namespace earthrise::csv {
namespace {

struct UnitWords {
  Quantity quantity;
  std::string_view words;
  /// 0 for words that only confirm our conventions.
  double scale;
};

constexpr std::array<UnitWords, 15> unit_words{{
    {Quantity::angle, "deg degs degree degrees", 1},
    {Quantity::angle, "rad radian radians", 180 / std::numbers::pi},
    {Quantity::angle, "in dd decimal wgs84 wgs 84 true n north e east angle", 0},
    {Quantity::length, "m metre metres meter meters", 1},
    {Quantity::length, "ft feet foot", 0.3048},
    {Quantity::length, "km", 1000},
    {Quantity::length, "msl amsl asl", 0},
    {Quantity::time, "s sec secs second seconds", 1},
    {Quantity::time, "ms msec millis milliseconds", 1e-3},
    {Quantity::time, "us \u00B5s \u03BCs usec microseconds", 1e-6},
    {Quantity::time, "ns nanoseconds", 1e-9},
    {Quantity::time, "min minutes", 60},
    {Quantity::time, "h hr hrs hours", 3600},
    {Quantity::time, "days", 86400},
    {Quantity::time, "in utc", 0},
}};

// Punctuation, degree signs and no-break spaces only separate words.
std::vector<std::string> words_of(std::string_view heading) {
  std::string text = to_lower(trim(heading));
  for (const std::string_view sign : {"\u00B0", "\u00BA", "\u00A0"}) {
    for (size_t at = 0; (at = text.find(sign, at)) != std::string::npos;)
      std::fill_n(&text[at], sign.size(), ' ');
  }
  std::vector<std::string> words;
  for (const std::string_view word : split(text, " \r\n_-./()[]{}#%*:',")) {
    if (!word.empty()) words.emplace_back(word);
  }
  return words;
}

std::optional<double> scale_of(std::span<const std::string> words, Quantity quantity) {
  std::optional<double> scale;
  for (const std::string& word : words) {
    const auto* unit = std::ranges::find_if(unit_words, [&](const UnitWords& known) {
      return known.quantity == quantity && std::ranges::count(split(known.words, " "), word) > 0;
    });
    if (unit == unit_words.end() || (scale && unit->scale != 0)) return {};
    if (unit->scale != 0) scale = unit->scale;
  }
  return scale.value_or(1);
}

}  // namespace

Column latitude_column() { return {{"lat", "latitude"}, Quantity::angle, -90, 90}; }

Column longitude_column() { return {{"lon", "longitude", "long", "lng"}, Quantity::angle, -360, 360}; }

Column height_column() {
  return {{"height", "altitude", "alt", "elevation", "elev", "ele"}, Quantity::length, -1e5, 1e9};
}

std::optional<HeadingMatch> match_heading(std::string_view heading, const Column& column) {
  const std::vector<std::string> words = words_of(heading);
  for (size_t rank = 0; rank < column.names.size(); ++rank) {
    std::string name = column.names[rank];
    std::erase(name, '_');
    std::string start;
    for (size_t used = 0; used < words.size() && start.size() < name.size();) {
      start += words[used++];
      if (start != name) continue;
      if (const auto scale = scale_of(std::span(words).subspan(used), column.quantity))
        return {{rank, *scale}};
    }
  }
  return {};
}

std::optional<double> match_unit(std::string_view text, Quantity quantity) {
  return scale_of(words_of(text), quantity);
}

}  // namespace earthrise::csv

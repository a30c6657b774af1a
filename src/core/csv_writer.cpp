#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <ostream>

#include "core/csv.h"
#include "core/text.h"

namespace earthrise::csv {
namespace {

std::string spell(const Cell& cell, char decimal_mark) {
  if (const auto* text = std::get_if<std::string>(&cell)) {
    const bool formula = trim(*text).find_first_of("=+-@") == 0;
    return formula && !parse_number(*text, '.') && !parse_number(*text, ',') ? '\'' + *text : *text;
  }
  const auto* number = std::get_if<Decimal>(&cell);
  if (number == nullptr || !std::isfinite(number->value)) return {};
  std::string digits = fmt::format("{:.{}f}", number->value, number->places);
  if (digits.starts_with('-') && digits.find_first_not_of("-0.") == std::string::npos) digits.erase(0, 1);
  std::ranges::replace(digits, '.', decimal_mark);
  return digits;
}

std::string in_quotes_if_needed(const std::string& text, char delimiter) {
  if (text.find_first_of(std::string("\"\r\n") + delimiter) == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

}  // namespace

std::string format_row(const std::vector<Cell>& cells, const Dialect& dialect) {
  std::string line;
  for (size_t i = 0; i < cells.size(); ++i) {
    if (i > 0) line += dialect.delimiter;
    line += in_quotes_if_needed(spell(cells[i], dialect.decimal_mark), dialect.delimiter);
  }
  return line + '\n';
}

Echo::Echo(const Reader& reader, std::ostream& stream, const std::vector<std::string>& added_names)
    : reader_(reader), stream_(stream) {
  std::vector<Cell> cells(reader_.header().begin(), reader_.header().end());
  cells.insert(cells.end(), added_names.begin(), added_names.end());
  if (reader_.dialect().byte_order_mark) stream_ << "\uFEFF";
  stream_ << format_row(cells, reader_.dialect()) << std::flush;
}

void Echo::write_row(const std::vector<Cell>& added) {
  std::vector<Cell> cells(reader_.row().begin(), reader_.row().end());
  cells.insert(cells.end(), added.begin(), added.end());
  stream_ << format_row(cells, reader_.dialect()) << std::flush;
}

}  // namespace earthrise::csv

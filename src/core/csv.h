#pragma once

#include <variant>

#include "core/csv_columns.h"
#include "core/csv_lines.h"

namespace earthrise::csv {

struct Dialect {
  char delimiter = ',';
  char decimal_mark = '.';
  bool byte_order_mark = false;
};

/// Reads a table row by row, as spreadsheets and loggers save it: any encoding, line end, delimiter and
/// decimal mark; titles above the header; units in it or under it; blank rows and `#` comments.
/// Whatever cannot be read for certain throws InputError with the line, the column and the value.
class Reader {
 public:
  /// Reads up to the header. Cells are then asked for by their column's place in `columns`.
  Reader(std::istream& stream, std::string name, std::vector<Column> columns);

  /// Moves to the next row; false at the end.
  [[nodiscard]] bool next_row();

  /// Whether the file has this column; always true of a required one.
  [[nodiscard]] bool has(size_t column) const { return found_[column].has_value(); }
  [[nodiscard]] std::string_view text(size_t column) const;
  /// In degrees, metres or seconds, and within the column's range.
  [[nodiscard]] double number(size_t column) const;
  /// Throws `track.csv:7: column "lat": "north" COMPLAINT`.
  [[noreturn]] void reject(size_t column, std::string_view complaint) const;

  /// Every cell, wanted or not. A row has as many as the header.
  [[nodiscard]] const std::vector<std::string>& header() const { return header_; }
  [[nodiscard]] const std::vector<std::string>& row() const { return row_; }
  /// The decimal mark is the one seen so far, or else the usual one for the delimiter.
  [[nodiscard]] Dialect dialect() const;

 private:
  struct Found {
    size_t cell = 0;
    HeadingMatch match;
  };

  void find_header();
  [[nodiscard]] std::vector<std::optional<Found>> find_columns(const std::vector<std::string>& cells) const;
  void refuse_twin_columns() const;
  [[nodiscard]] bool read_record();
  [[nodiscard]] bool take_as_units();
  [[nodiscard]] std::optional<double> reading(size_t column, char mark) const;
  void learn_decimal_mark();

  LineReader lines_;
  std::vector<Column> columns_;
  std::vector<std::optional<Found>> found_;
  std::vector<std::string> header_;
  std::vector<std::string> row_;
  size_t row_line_ = 0;
  bool before_first_row_ = true;
  char delimiter_ = ',';
  std::optional<char> decimal_mark_;
  /// The first line with a value such as `3.000`, if it came before anything showed the decimal mark.
  size_t assumed_on_line_ = 0;
};

struct Decimal {
  double value = 0;
  int places = 3;
};

/// Empty, a number or text.
using Cell = std::variant<std::monostate, Decimal, std::string>;

/// One line of UTF-8, with its line end. Text that a spreadsheet would run as a formula gets a leading
/// apostrophe.
[[nodiscard]] std::string format_row(const std::vector<Cell>& cells, const Dialect& dialect);

/// Echoes a reader's table with columns added, in its own dialect.
class Echo {
 public:
  /// Writes the header. `reader` and `stream` must outlive this.
  Echo(const Reader& reader, std::ostream& stream, const std::vector<std::string>& added_names);

  /// Writes the reader's current row, then `added`, and flushes.
  void write_row(const std::vector<Cell>& added);

 private:
  const Reader& reader_;
  std::ostream& stream_;
};

}  // namespace earthrise::csv

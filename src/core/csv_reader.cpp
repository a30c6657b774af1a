#include <algorithm>

#include "core/csv.h"
#include "core/error.h"
#include "core/text.h"

namespace earthrise::csv {
namespace {

bool is_blank(const std::string& cell) { return trim(cell).empty(); }

bool is_dashes(std::string_view cell) { return cell.find_first_not_of("- ") == std::string_view::npos; }

}  // namespace

Reader::Reader(std::istream& stream, std::string name, std::vector<Column> columns)
    : lines_(stream, std::move(name)), columns_(std::move(columns)), found_(columns_.size()) {
  find_header();
  refuse_twin_columns();
}

std::vector<std::optional<Reader::Found>> Reader::find_columns(const std::vector<std::string>& cells) const {
  std::vector<std::optional<Found>> found(columns_.size());
  for (size_t column = 0; column < columns_.size(); ++column) {
    for (size_t cell = 0; cell < cells.size(); ++cell) {
      const auto match = match_heading(cells[cell], columns_[column]);
      if (match && (!found[column] || match->rank < found[column]->match.rank))
        found[column] = {cell, *match};
    }
  }
  return found;
}

// The header is the first line that, cut at some delimiter, names every required column.
void Reader::find_header() {
  constexpr size_t most_title_lines = 200;
  std::string delimiters = ",;\t";
  std::string best_line;
  size_t best_line_number = 0;
  std::vector<std::string> missing;
  while (lines_.line_number() < most_title_lines) {
    const std::optional<std::string> line = lines_.next();
    if (!line) break;
    if (is_blank(*line)) continue;
    if (line->size() == 5 && to_lower(*line).starts_with("sep=")) {
      delimiters.insert(delimiters.begin(), line->back());
      continue;
    }
    for (const char delimiter : delimiters) {
      header_ = split_cells(*line, delimiter).value_or(std::vector<std::string>());
      found_ = find_columns(header_);
      std::vector<std::string> absent;
      for (size_t column = 0; column < columns_.size(); ++column) {
        if (columns_[column].required && !has(column)) absent.push_back(columns_[column].names[0]);
      }
      if (absent.empty()) {
        delimiter_ = delimiter;
        return;
      }
      if (missing.empty() || absent.size() < missing.size()) {
        missing = absent;
        best_line = *line;
        best_line_number = lines_.line_number();
      }
    }
  }

  std::string example;
  for (const Column& column : columns_) {
    if (column.required) example += (example.empty() ? "" : ",") + column.names[0];
  }
  if (missing.empty())
    throw InputError("{}: it is empty. Give the header {} and rows.", lines_.name(), example);
  throw InputError("{}:{}: no column is named {} in {}. Start the table with a header such as {}.",
                   lines_.name(), best_line_number, join(missing, "or"), quote(best_line), example);
}

void Reader::refuse_twin_columns() const {
  for (size_t column = 0; column < columns_.size(); ++column) {
    if (!has(column)) continue;
    const Found& first = *found_[column];
    for (size_t cell = first.cell + 1; cell < header_.size(); ++cell) {
      const auto match = match_heading(header_[cell], columns_[column]);
      if (!match || match->rank != first.match.rank) continue;
      throw InputError("{}:{}: both column {} ({}) and column {} ({}) could be {}. Rename one of them.",
                       lines_.name(), lines_.line_number(), first.cell + 1, quote(header_[first.cell]),
                       cell + 1, quote(header_[cell]), columns_[column].names[0]);
    }
  }
}

bool Reader::read_record() {
  constexpr size_t most_lines_in_a_row = 1000;
  while (std::optional<std::string> record = lines_.next()) {
    row_line_ = lines_.line_number();
    if (record->starts_with("# ") || record->starts_with("```")) continue;
    std::optional<std::vector<std::string>> cells;
    while (!(cells = split_cells(*record, delimiter_))) {
      const std::optional<std::string> more = lines_.next();
      if (!more || lines_.line_number() - row_line_ > most_lines_in_a_row) {
        throw InputError("{}:{}: a quotation mark is never closed. Close or remove it.", lines_.name(),
                         row_line_);
      }
      *record += '\n' + *more;
    }
    row_ = *std::move(cells);
    // A full row that starts with # is data, such as a name "#3" or a spreadsheet's "#N/A".
    const bool comment = record->starts_with('#') && row_.size() < header_.size();
    if (!comment && row_ != header_ && !std::ranges::all_of(row_, is_blank)) return true;
  }
  return false;
}

bool Reader::take_as_units() {
  std::vector<std::optional<Found>> with_units = found_;
  // A dash means "no unit", but beside a name it is a missing value.
  bool any = std::ranges::all_of(row_, is_dashes);
  for (size_t column = 0; column < columns_.size(); ++column) {
    if (!has(column)) continue;
    const auto scale = match_unit(text(column), columns_[column].quantity);
    if (!scale || parse_number(text(column))) return false;
    if (*scale != 1) with_units[column]->match.scale = *scale;
    any = any || !is_dashes(text(column));
  }
  if (any) found_ = with_units;
  return any;
}

bool Reader::next_row() {
  do {
    if (!read_record()) return false;
    while (row_.size() > header_.size() && is_blank(row_.back())) row_.pop_back();
    if (row_.size() > header_.size()) {
      throw InputError("{}:{}: this row has {} cells, but the header has {}. {}", lines_.name(), row_line_,
                       row_.size(), header_.size(),
                       delimiter_ == ',' ? "Use decimal points, and put quotes round cells that hold commas."
                                         : "Put quotes round cells that hold the delimiter.");
    }
    row_.resize(header_.size());
  } while (std::exchange(before_first_row_, false) && take_as_units());
  learn_decimal_mark();
  return true;
}

std::string_view Reader::text(size_t column) const { return trim(row_[found_[column].value().cell]); }

std::optional<double> Reader::reading(size_t column, char mark) const {
  const std::optional<double> number = parse_number(text(column), mark);
  if (!number) return {};
  const double scaled = *number * found_[column]->match.scale;
  if (scaled < columns_[column].min || scaled > columns_[column].max) return {};
  return scaled;
}

// A value that makes sense with only one mark settles how values such as 3.000 are read.
void Reader::learn_decimal_mark() {
  if (decimal_mark_) return;
  for (size_t column = 0; column < columns_.size(); ++column) {
    if (!has(column)) continue;
    const auto with_point = reading(column, '.');
    const auto with_comma = reading(column, ',');
    if (with_point.has_value() == with_comma.has_value()) continue;
    decimal_mark_ = with_point ? '.' : ',';
    if (assumed_on_line_ != 0 && with_comma) {
      reject(column, fmt::format("has a decimal comma, but the point on line {} was read as a decimal point. "
                                 "Save the file without thousands separators.",
                                 assumed_on_line_));
    }
    return;
  }
  for (size_t column = 0; column < columns_.size() && assumed_on_line_ == 0; ++column) {
    if (has(column) && reading(column, '.') != reading(column, ',')) assumed_on_line_ = row_line_;
  }
}

double Reader::number(size_t column) const {
  const auto with_point = reading(column, '.');
  const auto with_comma = reading(column, ',');
  if (with_point && with_comma && *with_point != *with_comma) {
    if (decimal_mark_ == ',') return *with_comma;
    if (!decimal_mark_ && text(column).find(',') != std::string_view::npos) {
      reject(column,
             "could have a decimal comma or a thousands separator. Write it without the comma, or "
             "with a decimal point.");
    }
  }
  if (with_point || with_comma) return with_point ? *with_point : *with_comma;

  if (text(column).empty()) reject(column, "is empty. Fill it in, or remove the row.");
  if (!parse_number(text(column), '.') && !parse_number(text(column), ',')) {
    reject(column, "is not a number. Write it like -12.5, or remove the row.");
  }
  reject(column, fmt::format("is outside {} to {}. Check the unit and the order of the columns.",
                             columns_[column].min, columns_[column].max));
}

void Reader::reject(size_t column, std::string_view complaint) const {
  throw InputError("{}:{}: column {}: {} {}", lines_.name(), row_line_,
                   quote(trim(header_[found_[column]->cell])), quote(text(column)), complaint);
}

Dialect Reader::dialect() const {
  const char usual = delimiter_ == ';' && assumed_on_line_ == 0 ? ',' : '.';
  return {delimiter_, decimal_mark_.value_or(usual), lines_.had_byte_order_mark()};
}

}  // namespace earthrise::csv

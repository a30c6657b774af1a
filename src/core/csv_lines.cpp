#include "core/csv_lines.h"

#include <istream>

#include "core/error.h"
#include "core/text.h"

namespace earthrise::csv {

LineReader::LineReader(std::istream& stream, std::string name) : stream_(stream), name_(std::move(name)) {
  start_.resize(2);
  stream_.read(start_.data(), 2);
  start_.resize(stream_.gcount());
  if (stream_.bad()) throw InputError("{}: cannot read it. Check that it is a file.", name_);
  utf16_ = utf16_encoding_of(start_);
}

int LineReader::read_unit(std::string& bytes) {
  int unit = 0;
  for (int i = 0; i < (utf16_.empty() ? 1 : 2); ++i) {
    const int byte = start_.empty() ? stream_.rdbuf()->sbumpc() : static_cast<unsigned char>(start_[0]);
    if (byte < 0) return -1;
    if (!start_.empty()) start_.erase(0, 1);
    bytes += static_cast<char>(byte);
    unit = utf16_ == "UTF-16LE" ? unit | byte << 8 * i : unit << 8 | byte;
  }
  return unit;
}

std::optional<std::string> LineReader::next() {
  constexpr size_t longest_line = 1 << 20;
  constexpr std::string_view byte_order_mark = "\uFEFF";
  std::string bytes;
  for (;;) {
    const size_t length = bytes.size();
    const int unit = read_unit(bytes);
    if (unit < 0 && bytes.empty()) return {};
    if (unit == 0)
      throw InputError("{}:{}: this is not a text file. Save it as CSV.", name_, line_number_ + 1);
    if (length > longest_line)
      throw InputError("{}:{}: the line is longer than 1 MiB. Save the file as CSV, with one row to a line.",
                       name_, line_number_ + 1);
    const bool ends_last_line = std::exchange(after_carriage_return_, unit == '\r') && unit == '\n';
    if (unit == '\r' || unit == '\n') bytes.resize(length);
    if (unit < 0 || unit == '\r' || (unit == '\n' && !ends_last_line)) break;
  }
  ++line_number_;
  std::string line = utf16_.empty() ? ensure_utf8(bytes) : to_utf8(bytes, utf16_);
  if (line.starts_with(byte_order_mark)) {
    had_byte_order_mark_ = true;
    line.erase(0, byte_order_mark.size());
  }
  return line;
}

std::optional<std::vector<std::string>> split_cells(std::string_view record, char delimiter) {
  std::vector<std::string> cells(1);
  bool in_quotes = false;
  for (size_t i = 0; i < record.size(); ++i) {
    const char c = record[i];
    std::string& cell = cells.back();
    if (in_quotes && c == '"') {
      in_quotes = record.substr(i).starts_with("\"\"");
      if (in_quotes) cell += record[++i];
    } else if (!in_quotes && c == delimiter) {
      cells.emplace_back();
    } else if (!in_quotes && c == '"' && trim(cell).empty()) {
      in_quotes = true;
      cell.clear();
    } else {
      cell += c;
    }
  }
  if (in_quotes) return {};
  return cells;
}

}  // namespace earthrise::csv

#pragma once

#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace earthrise::csv {

/// Cuts a stream in UTF-8, UTF-16 or Windows-1252, with any line ends, into lines of UTF-8. It reads nothing
/// past a line's end, so a program at the other end of a pipe may wait for each answer.
class LineReader {
 public:
  /// `name` starts error messages.
  LineReader(std::istream& stream, std::string name);

  /// Absent at the end. Throws InputError for what is not text.
  [[nodiscard]] std::optional<std::string> next();
  /// Of the last line read, from 1.
  [[nodiscard]] size_t line_number() const { return line_number_; }
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] bool had_byte_order_mark() const { return had_byte_order_mark_; }

 private:
  /// Appends the bytes of one code unit, and returns it; -1 at the end.
  int read_unit(std::string& bytes);

  std::istream& stream_;
  std::string name_;
  /// Bytes that were read to find the encoding, and are not used yet.
  std::string start_;
  std::string_view utf16_;
  size_t line_number_ = 0;
  bool after_carriage_return_ = false;
  bool had_byte_order_mark_ = false;
};

/// The cells of a record, without their quotes. Absent if a quote is still open, so that the record goes on
/// in the next line.
[[nodiscard]] std::optional<std::vector<std::string>> split_cells(std::string_view record, char delimiter);

}  // namespace earthrise::csv
